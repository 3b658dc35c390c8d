"""The HTML and the CSV that students and the teacher get. Only `screen.py` reads the repository."""
