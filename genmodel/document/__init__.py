"""The document, which holds all of a board's state: its schema, migrations and share links."""
