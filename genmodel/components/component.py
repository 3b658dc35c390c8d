"""Mount the frontend's JavaScript on a Streamlit page."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from genmodel import frontend
from genmodel.i18n import get_language, negotiate_language, tr
from genmodel.scenes.pages import get_board_titles
from genmodel.scenes.spec import load_style_sheet
from genmodel.server import assets
from genmodel.server.addresses import get_class_url
from genmodel.server.settings import ServerSettings
from genmodel.templates import Markup, render_html


def get_settings() -> ServerSettings:
    """Return the settings that app.py passes to the page scripts."""
    settings: ServerSettings = st.session_state["settings"]
    return settings


def mount_component(function_name: str, key: str, events: tuple[str, ...] = (), **data: object) -> Any:
    """Call an export of hosts/streamlit/main.js on a new element. The result has an attribute for each of `events`."""
    listeners: dict[str, Callable[[], None]] = {f"on_{event}_change": lambda: None for event in events}
    context = {
        "modules_path": assets.get_modules_url_path(),
        "page": st.session_state.get("page", ""),
        "export_name": function_name,
        "language": get_language(),
        "class_address": get_class_url(get_settings()),
    }
    component: Any = st.components.v2.component("genmodel", js=_read_host_file("loader.js"), isolate_styles=False)
    return component(key=f"{function_name}-{key}", data=context | data, **listeners)


def get_tool_titles() -> dict[str, str]:
    """Return the titles of the board pages and the table page, by URL path."""
    return get_board_titles() | {"all-features": tr("All features")}


def get_class_titles() -> dict[str, str]:
    return {"join": tr("Join a class"), "teach": tr("Teach"), "projector": tr("Projector view")}


def get_user_language() -> str:
    """Return the language in the URL, or else the one last chosen, or else the browser's."""
    if "lang" in st.query_params:
        st.session_state["language"] = st.query_params["lang"]
    accepted = [entry.partition(";")[0] for entry in st.context.headers.get("accept-language", "").split(",")]
    chosen = st.session_state.get("language"), st.context.cookies.get("genmodel_language")
    return negotiate_language([*chosen, st.context.locale, *accepted])


def mount_shell(pages: list[StreamlitPage], header_html: Markup) -> None:
    """Add the styles and the header that every page shares, and handle navigation from the header."""
    st.html(render_html(t"<style>{Markup(_read_host_file('page.css'))}</style>"))
    events, styles = ("reconnected", "go"), load_style_sheet()
    shell = mount_component(
        "shell", "page", events, header=header_html, styles=styles, modules=list(assets.list_app_modules())
    )
    for page in pages:
        if shell.go == f"/{page.url_path}":
            st.switch_page(page)


@cache
def _read_host_file(file_name: str) -> str:
    return frontend.read_source(f"hosts/streamlit/{file_name}")
