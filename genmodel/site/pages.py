"""The site's pages: each one's index.html, and its content in each language."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.i18n import LANGUAGES, tr
from genmodel.scenes.catalogue import SCENES
from genmodel.scenes.header import get_page_title, render_header
from genmodel.scenes.lessons.catalogue import PARTS
from genmodel.scenes.pages import build_page_spec, get_board_titles
from genmodel.scenes.spec import PresetEntry, Spec
from genmodel.server.browser_support import SITE_MIN_VERSIONS, render_browser_warning
from genmodel.site.license_page import LICENSE_PAGE
from genmodel.templates import Markup, render_html

APP_ONLY_PATHS = ("all-features", "join", "teach")  # these get a notice, as links from the app point to them


class SitePage(Struct):
    title: str
    header: Markup
    spec: Spec | None
    first_frame: Frame | None
    footer: Markup
    loading: str
    failed: str


def list_url_paths() -> list[str]:
    return [*get_board_titles(), *PARTS, *APP_ONLY_PATHS]


def create_site_page(url_path: str, teacher_presets: Mapping[str, PresetEntry]) -> SitePage:
    spec = None if url_path in APP_ONLY_PATHS else build_page_spec(url_path, teacher_presets)
    return SitePage(
        title=f"{get_page_title(url_path, get_board_titles())} · genmodel".removeprefix(" · "),
        header=render_header(url_path, get_board_titles(), {}),
        spec=spec,
        first_frame=SCENES[spec.initial_document.scene].compute_frame(BoardState.from_document(spec.initial_document))
        if spec
        else None,
        footer=_render_footer(url_path),
        loading=tr("Python is loading. You can draw meanwhile."),
        failed=tr("Python could not be loaded. Check the connection, and reload the page."),
    )


def _render_footer(url_path: str) -> Markup:
    """The link is relative to the versioned directory, against which main.js resolves it."""
    items = [
        render_html(
            t'<span class="gm-offline-status">{tr("This site is saved in this browser, and now works offline.")}</span>'
        ),
        render_html(t'<a class="gm-license-link" href="{LICENSE_PAGE}">{tr("Licences")}</a>'),
    ]
    if url_path in ("", *APP_ONLY_PATHS):
        note = tr("Uploading a table, All features and live classes need the genmodel app, which your teacher runs.")
        items.insert(0, render_html(t"<span>{note}</span>"))
    return render_html(t'<footer class="gm-root gm-site-footer">{items}</footer>')


def render_index_html(url_path: str, asset_directory_name: str, modules: Iterable[str]) -> Markup:
    """Every URL in the page is relative, so that the site works under any path."""
    asset_url = f"{'../' if url_path else ''}{asset_directory_name}"
    preloads = render_html(t'<link rel="modulepreload" href="{asset_url}/{module}">\n' for module in modules)
    return render_html(t"""<!doctype html>
<html lang="en" data-gm-theme="system" data-languages="{" ".join(LANGUAGES)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>genmodel</title>
<link rel="icon" href="{asset_url}/icon.svg">
<link rel="stylesheet" href="{asset_url}/styles.css">
{preloads}<script type="module" src="{asset_url}/hosts/site/main.js"></script>
<body><main></main>{render_browser_warning(SITE_MIN_VERSIONS)}</body>
</html>
""")
