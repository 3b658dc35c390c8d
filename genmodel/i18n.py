"""Translation of user-facing messages. They are written in English, and looked up when they are displayed."""

import gettext
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALE_DIRECTORY = Path(__file__).with_name("locales")
LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
TRADITIONAL_CHINESE_SUBTAGS = {"hant", "tw", "hk", "mo"}
_current_language = ContextVar("language", default="en")


def tr(message: str, /, **values: object) -> str:
    """Translate `message` into the current language, and substitute `values` for its {name} placeholders."""
    text = _load_catalogue(_current_language.get()).gettext(message) if message else ""
    return text.format_map(defaultdict(str, values)) if values else text


def translatable(message: str) -> str:
    """Mark `message` for extraction without translating it, like gettext_noop. Pass it to `tr` to display it."""
    return message


def get_language() -> str:
    return _current_language.get()


@contextmanager
def use_language(tag: str) -> Iterator[None]:
    """Set the current language to the best match for `tag`, within the context."""
    token = _current_language.set(negotiate_language([tag]))
    try:
        yield
    finally:
        _current_language.reset(token)


def negotiate_language(preferred_tags: Iterable[str | None]) -> str:
    """Return the key of `LANGUAGES` for the first supported tag, such as zh-TW or en-GB. The default is "en"."""
    for tag in filter(None, preferred_tags):
        primary, *subtags = tag.strip().casefold().replace("_", "-").split("-")
        if primary == "zh":
            return "zh-Hant" if "hans" not in subtags and TRADITIONAL_CHINESE_SUBTAGS & set(subtags) else "zh-Hans"
        if primary == "en":
            break
    return "en"


@cache
def _load_catalogue(tag: str) -> gettext.NullTranslations:
    return gettext.translation("genmodel", LOCALE_DIRECTORY, [tag.replace("-", "_")], fallback=tag == "en")
