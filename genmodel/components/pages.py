"""The board, the table pages and a class's pages, as Streamlit components."""

from functools import cache
from pathlib import Path

import msgspec

from genmodel.classroom.views.student import OFFLINE, render_join_form
from genmodel.classroom.views.teacher import render_key_dialog
from genmodel.components.component import get_settings, mount_component
from genmodel.engine.session import encode_json
from genmodel.i18n import get_language, tr
from genmodel.scenes.pages import build_page_spec
from genmodel.scenes.spec import create_appearance
from genmodel.tables.protocol import create_table_spec
from genmodel.tables.teacher_tables import load_teacher_presets


def show_board(url_path: str) -> None:
    settings = get_settings()
    mount_component(
        "board",
        url_path,
        spec=_encode_spec(url_path, settings.tables_directory, get_language()),
        site_address=settings.site_url,
        tables=msgspec.to_builtins(create_table_spec("board")),
    )


def show_all_features() -> None:
    mount_component("allFeatures", "page", tables=msgspec.to_builtins(create_table_spec("all")))


def show_join_form() -> None:
    mount_component("mountJoinForm", "page", html=render_join_form())


def show_teacher_page(url_path: str) -> None:
    """Show the teacher's view or the projector view."""
    messages = {"offline": tr(OFFLINE), "copied": tr("It is copied.")}
    appearance = encode_json(create_appearance()).decode()
    mount_component("mountTeacherPage", url_path, appearance=appearance, messages=messages, dialogs=render_key_dialog())


@cache
def _encode_spec(url_path: str, tables_directory: Path | None, _language: str) -> str:
    """Return JSON, so that Streamlit does not traverse every point on each rerun. `_language` is a cache key."""
    return encode_json(build_page_spec(url_path, load_teacher_presets(tables_directory))).decode()
