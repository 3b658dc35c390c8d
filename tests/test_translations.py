import re
import string

import pytest

from genmodel.i18n import negotiate_language
from genmodel.scenes.catalogue import SCENES, create_session
from scripts.translations import CATALOGUE_PATHS, compile_catalogue, extract_messages, read_catalogue
from tests.support.engine_requests import build_document, encode_first_request, send_to_engine


def extract_invariants(text):
    names = sorted(name for _, name, _, _ in string.Formatter().parse(text) if name)
    return names, text.count("\n"), set(re.findall(r"\d+%", text))


@pytest.mark.parametrize("path", CATALOGUE_PATHS, ids=lambda path: path.parts[-3])
def test_catalogue_is_complete_consistent_and_compiled(path):
    catalogue = read_catalogue(path)
    assert {entry.id for entry in catalogue} == {entry.id for entry in extract_messages()}, "Run scripts.translations."
    for entry in list(catalogue)[1:]:
        assert entry.string and not entry.fuzzy, entry.id
        assert extract_invariants(entry.string) == extract_invariants(entry.id)
        assert not set('<>"') & set(entry.string), "Translations are inserted into HTML unescaped."
    assert path.with_suffix(".mo").read_bytes() == compile_catalogue(catalogue)


def test_chinese_catalogues_use_regional_terminology():
    simplified, traditional = ("".join(entry.string for entry in read_catalogue(path)) for path in CATALOGUE_PATHS)
    for simplified_term, traditional_term in [
        ("协方差", "共變異數"),
        ("概率", "機率"),
        ("数据", "資料"),
        ("文件", "檔案"),
    ]:
        assert simplified_term in simplified and traditional_term in traditional
        assert traditional_term not in simplified and simplified_term not in traditional


@pytest.mark.parametrize(
    ("preferred_tags", "expected"),
    [
        (["zh-TW"], "zh-Hant"),
        (["zh-Hans-HK"], "zh-Hans"),
        (["fr", "zh"], "zh-Hans"),
        (["en-GB", "zh"], "en"),
        ([None], "en"),
    ],
)
def test_language_negotiation_picks_the_first_supported_tag(preferred_tags, expected):
    assert negotiate_language(preferred_tags) == expected


@pytest.mark.parametrize("scene", SCENES)
def test_translated_frame_contains_no_english(scene):
    for document in (SCENES[scene].create_initial_document(), build_document((0, 0, 0), (1, 2, 1)), build_document()):
        frame = send_to_engine(encode_first_request(document, scene=scene), create_session("zh-Hant"))
        texts = [frame["status"], *frame["panels"].values(), *(key["text"] for key in frame["legend"])]
        assert re.findall(r"\b(?!sigmoid)[A-Z]?[a-z]{4,}", re.sub(r"<[^>]*>", " ", " ".join(texts))) == []
