"""Class codes, personal codes, keys and names: how they are generated and normalised."""

import hashlib
import secrets
import unicodedata

from genmodel.errors import InputError

ALPHABET = "ACDEFHJKMNPRTUVWXY3479"  # no two look alike from the back row
CLASS_CODE_LENGTH = 6
PERSONAL_CODE_LENGTH = 8


def generate_class_code() -> str:
    return _generate_code(CLASS_CODE_LENGTH)


def generate_personal_code() -> str:
    return _generate_code(PERSONAL_CODE_LENGTH)


def _generate_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def generate_teacher_key() -> str:
    return secrets.token_urlsafe(24)


def format_personal_code(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def normalize_code(text: str) -> str:
    """Ignore letter case, width, spaces and hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def normalize_name(text: str) -> str:
    """Collapse spaces and drop invisible characters, with which one name could imitate another."""
    visible = "".join(letter for letter in text if letter.isspace() or unicodedata.category(letter)[0] != "C")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def validate_name(text: str, max_length: int) -> str:
    name = normalize_name(text)
    if not 0 < len(name) <= max_length:
        raise InputError("Give a name of at most {limit} characters.", limit=max_length)
    return name
