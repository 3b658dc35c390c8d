"""The routes of a live class, and this process's connections to the database."""
