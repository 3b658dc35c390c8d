"""The table pages. The browser holds the file and the choices, and the server responds with HTML."""
