"""The interface uses the textbook's terms, and not the everyday words that they replace."""

import re

import pytest

from scripts.translations import CATALOGUE_PATHS, extract_messages, read_catalogue

REPLACEMENTS = {  # the pattern of a retired word, and the term to use
    r"held.out|hold out": "test set",
    r"(first|second) file": "training file, test file",
    r"false alarms?": "false positive rate",
    r"found among": "true positive rate",
    r"blend(s|ed)?": "regularised discriminant analysis (RDA)",
    r"cuts?(?! short)": "threshold",
    r"rings?": "density contours",
    r"bells?": "class-conditional densities",
    r"the fan": "boundaries from resampled training sets",
    r"the slides": "the name of the lecture",
    r"columns? of words|^words$": "categorical features",
    r"^(across|up)$": "x-axis, y-axis",
    r"^correct": "accuracy",
}
RETIRED_CHINESE_TERMS = re.compile("留出集|误报|誤報|分界点|分界點|門檻|第二个文件|第二個檔案")


@pytest.fixture(scope="module")
def english_messages():
    """Every message, without its placeholders, whose names are not shown."""
    return [re.sub(r"\{\w+\}", "…", message.id) for message in extract_messages() if message.id]


@pytest.mark.parametrize(("pattern", "expected_term"), REPLACEMENTS.items())
def test_english_messages_avoid_retired_words(english_messages, pattern, expected_term):
    matches = [message for message in english_messages if re.search(rf"\b({pattern})\b", message, re.IGNORECASE)]
    assert matches == [], f"use: {expected_term}"


@pytest.mark.parametrize("path", CATALOGUE_PATHS, ids=lambda path: path.parts[-3])
def test_chinese_messages_avoid_retired_terms(path):
    assert [message.string for message in read_catalogue(path) if RETIRED_CHINESE_TERMS.search(message.string)] == []


@pytest.mark.parametrize("path", CATALOGUE_PATHS, ids=lambda path: path.parts[-3])
def test_chinese_messages_distinguish_the_playground_from_the_board(path):
    messages = [message for message in read_catalogue(path) if "playground" in message.id.lower()]
    assert messages
    assert [message.id for message in messages if not re.search("演练场|演練場", message.string)] == []
