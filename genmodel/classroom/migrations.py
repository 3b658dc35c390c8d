"""The schema of classes.sqlite. Entry n takes it from version n to n + 1. Never change a released entry."""

MIGRATIONS = [
    """
    CREATE TABLE teacher (key TEXT NOT NULL);
    CREATE TABLE classes (
        code TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        started TEXT NOT NULL DEFAULT (date('now', 'localtime')),
        step INTEGER,  -- the one that the class is on
        sendings INTEGER NOT NULL DEFAULT 0,  -- how often it has been sent somewhere
        news INTEGER NOT NULL DEFAULT 0  -- goes up with whatever its students must hear of
    );
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        page TEXT NOT NULL,
        fragment TEXT NOT NULL,  -- of an activity's link, or empty for a lesson's part
        shows_result INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL,
        number INTEGER NOT NULL,  -- stands for the name while names are hidden
        secret_hash TEXT NOT NULL,
        UNIQUE (code, secret_hash)
    );
    CREATE TABLE work (
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        vote TEXT,
        revision INTEGER NOT NULL DEFAULT 0,  -- of the board
        is_met INTEGER,
        is_removed INTEGER NOT NULL DEFAULT 0,
        handed_in_at TEXT,
        handed_in_revision INTEGER,
        handed_in_is_met INTEGER,
        picture BLOB,
        fragment TEXT,
        handed_in_fragment TEXT,
        PRIMARY KEY (step, student)
    );
    CREATE INDEX work_by_student ON work (student)
    """,
    """
    ALTER TABLE classes RENAME COLUMN step TO step_id;
    ALTER TABLE classes RENAME COLUMN sendings TO send_count;
    ALTER TABLE classes RENAME COLUMN news TO revision;
    ALTER TABLE classes ADD COLUMN state TEXT NOT NULL DEFAULT 'live';
    ALTER TABLE classes ADD COLUMN sent_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE classes ADD COLUMN state_changed_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE steps RENAME COLUMN shows_result TO is_vote_closed;
    ALTER TABLE steps ADD COLUMN name TEXT NOT NULL DEFAULT '';
    ALTER TABLE work ADD COLUMN vote_created_at INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE work ADD COLUMN board_created_at INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE work ADD COLUMN hand_in_created_at INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE devices (
        code TEXT NOT NULL,
        secret_hash TEXT NOT NULL,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        UNIQUE (code, secret_hash)
    );
    CREATE INDEX devices_by_student ON devices (student);
    INSERT INTO devices SELECT code, secret_hash, id FROM students;
    CREATE TABLE new_students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL,
        number INTEGER NOT NULL,  -- shown while names are hidden
        personal_code TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,  -- incremented by each change that the student's devices must receive
        UNIQUE (code, personal_code)
    );
    INSERT INTO new_students SELECT id, code, name, number, generate_personal_code(), 0 FROM students;
    DROP TABLE students;
    ALTER TABLE new_students RENAME TO students;
    CREATE TABLE presence (
        server TEXT PRIMARY KEY,
        student_ids TEXT NOT NULL,  -- a JSON array of those who are connected to this server process
        expires_at REAL NOT NULL
    )
    """,
]
