"""One package per lesson, named after its id, with its text in `__init__.py`, its scenes, and `claims.py`."""
