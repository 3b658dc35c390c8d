"""The header of every page: the logo, the tagline, the navigation and the preferences."""

from collections.abc import Mapping

from genmodel.i18n import LANGUAGES, get_language, tr
from genmodel.scenes.lessons.catalogue import LESSONS, PARTS, format_lesson_title
from genmodel.templates import Markup, render_html
from genmodel.ui.icons import render_icon
from genmodel.ui.styles import PALETTE

ICON = render_html(
    t'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 28 22" aria-hidden="true" fill="none" stroke-width="2.2">'
    t'<ellipse stroke="{PALETTE["blue"]}" cx="8" cy="8" rx="6.5" ry="4.5" transform="rotate(-40 8 8)"/>'
    t'<ellipse stroke="{PALETTE["orange"]}" cx="20" cy="14" rx="6.5" ry="4.5" transform="rotate(-40 20 14)"/></svg>'
)


def get_page_title(address: str, tool_titles: Mapping[str, str]) -> str:
    """Return the title of the page at `address`. `tool_titles` has the non-lesson pages' titles, keyed by address."""
    return format_lesson_title(PARTS[address][0]) if address in PARTS else tool_titles.get(address, "")


def render_header(address: str, tool_titles: Mapping[str, str], classroom_titles: Mapping[str, str]) -> Markup:
    """Return the header's HTML for the page at `address`.

    `tool_titles` and `classroom_titles` map addresses to titles. The browser shows the "teach" link only to a teacher.
    """
    current_page = PARTS[address][0].id if address in PARTS else address

    def render_link(page: str, label: str, attributes: str = "") -> Markup:
        return render_html(
            t'<a data-page="{page}"{" aria-current=page" if page == current_page else ""}{attributes}>{label}</a>'
        )

    page_links = render_html(render_link(page, title) for page, title in tool_titles.items())
    page_links += render_html(render_link(page, title) for page, title in classroom_titles.items() if page == "teach")
    join_link = render_html(render_link(page, title) for page, title in classroom_titles.items() if page == "join")
    lesson_links = render_html(
        render_link(
            lesson.id,
            format_lesson_title(lesson) + _render_completion_icon(),
            render_html(t' data-done-with="{" ".join(map(lesson.get_address, lesson.parts))}"'),
        )
        for lesson in LESSONS
    )
    tagline = start_link = ""
    if address == "":
        tagline = tr("Draw two classes, and watch a classifier follow your hand.")
        start_link = render_link(LESSONS[0].id, tr("Start lesson 1") + " →", render_html(t' class="gm-start"'))
    brand_tag = "h1" if address == "" else "p"
    return render_html(
        t'<{brand_tag} class="gm-brand"><a data-page="">{ICON}genmodel</a></{brand_tag}>'
        t'<p class="gm-tagline">{tagline}</p>'
        t'<nav aria-label="{tr("Pages")}"><div class="gm-wide-only">{page_links}</div>'
        t'<details class="gm-pages"><summary><span class="gm-wide-only">{tr("Lessons")}{render_icon("down")}</span>'
        t'<span class="gm-narrow-only">{render_icon("menu")}{tr("Menu")}</span></summary>'
        t'<div class="gm-page-list"><div class="gm-narrow-only">{page_links}</div>{lesson_links}{join_link}'
        t'<div class="gm-narrow-only gm-preferences">{_render_preferences()}</div></div></details>'
        t'{start_link}<div class="gm-wide-only gm-preferences">{_render_preferences()}</div></nav>'
    )


def _render_completion_icon() -> Markup:
    return render_html(t'<span class="gm-done" role="img" aria-label="{tr("Done")}">{render_icon("done")}</span>')


def _render_preferences() -> Markup:
    options = render_html(
        t'<option value="{tag}" lang="{tag}"{" selected" if tag == get_language() else ""}>{name}</option>'
        for tag, name in LANGUAGES.items()
    )
    theme_label = tr("Switch between light and dark")
    return render_html(
        t'<select data-language aria-label="{tr("Language")}">{options}</select>'
        t'<button type="button" data-theme title="{theme_label}" aria-label="{theme_label}">'
        t"{render_icon('theme')}</button>"
    )
