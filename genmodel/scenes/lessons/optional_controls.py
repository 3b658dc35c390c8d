"""A part's secondary controls, which are hidden until the idea that they belong to is on the screen."""

from genmodel.templates import Content, Markup
from genmodel.ui import controls
from genmodel.ui.ids import OptionalGroupId


def render_optional_controls(primary: Content, secondary: Content) -> Markup:
    primary_group = controls.render_optional("primary", primary, is_visible=True)
    return primary_group + controls.render_optional("secondary", secondary)


def list_visible_groups(show_secondary: bool) -> list[OptionalGroupId]:
    """Return `ControlStates.visible_groups`. It is never empty, because the client ignores an empty list."""
    return ["primary", "secondary"] if show_secondary else ["primary"]
