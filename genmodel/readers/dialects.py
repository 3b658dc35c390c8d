"""Convert bracketed rows and inline comments to plain delimited text, preserving line numbers."""

import re

from genmodel.data.notes import Note, create_note

SAMPLE_LENGTH = 20_000  # characters
BRACKETED_ROW = re.compile(
    r"(?m)^(?:[^\n()\[\]=]{0,40}=)?[ \t]*+(?:[\w.]{0,10}array)?"  # data = np.array
    r"[(\[ \t]{0,20}[(\[]([^()\[\]\n]*)[)\]][)\],; \t]*(?=\r?$)"
)
LONE_BRACKET = re.compile(r"(?m)^[ \t]*[()\[\]][()\[\],; \t]*(?=\r?$)")
# Does not match a value such as "Tree #1" or "Team #A", or a heading such as "# of rooms" after a separator.
INLINE_COMMENT = re.compile(
    r"""^([^\d"#]*+\d[^"#]*?)(?<![,;|\s])[ \t]+(?:# |(?<=[ \t]{2})#|//) *(?!of )[^\W\d][^\r\n]*"""
)
MAX_COMMENTED_LINE_LENGTH = 2000  # characters; a longer line is machine-written, so it has no comment


def normalize_dialect(text: str) -> tuple[str, tuple[Note, ...]]:
    """Return `text` as plain delimited lines, with a note if inline comments were removed."""
    text = _strip_brackets(text)
    stripped = _strip_inline_comments(text)
    return stripped, (create_note("inline-comments"),) if stripped != text else ()


def _strip_brackets(text: str) -> str:
    """Remove the brackets if most numeric lines of `text` are printed tuples or lists."""
    sample = text[:SAMPLE_LENGTH]
    if 2 * len(BRACKETED_ROW.findall(sample)) <= len(re.findall(r"(?m)^.*\d", sample)):
        return text
    return LONE_BRACKET.sub("", BRACKETED_ROW.sub(r"\1", text))


def _strip_inline_comments(text: str) -> str:
    if not any(space + marker in text for space in " \t" for marker in ("#", "//")):
        return text
    lines = text.split("\n")
    return "\n".join(
        INLINE_COMMENT.sub(r"\1", line) if len(line) < MAX_COMMENTED_LINE_LENGTH else line for line in lines
    )
