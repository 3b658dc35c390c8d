"""The limits of a server's classes."""

MAX_CLASSES = 50
MAX_STUDENTS = 300  # in a class
MAX_STEPS = 100  # in a class
MAX_DEVICES = 10  # of a student. The oldest is signed out.
MAX_TITLE_LENGTH = 80  # of a class's or a step's name
MAX_SHARED_LINK_LENGTH = 120_000  # a board of 8,000 drawn points needs about half
MAX_DATABASE_MB = 1000
IDLE_AFTER_SECONDS = 2 * 3600  # since the class was last sent to a step
