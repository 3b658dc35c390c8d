"""Content that would give away a part's answer. lesson.css hides it until the student has chosen a prediction."""

from genmodel.i18n import tr
from genmodel.templates import Content, Markup, render_html


def render_spoiler(content: Content = "") -> Markup:
    """Wrap `content` with a placeholder. A chart beside the board is hidden together with it."""
    placeholder = tr("More appears here once you have chosen a prediction.")
    return render_html(
        t'<div class="gm-spoiler"><p class="gm-spoiler-placeholder">{placeholder}</p>'
        t'<div class="gm-spoiler-content">{content}</div></div>'
    )
