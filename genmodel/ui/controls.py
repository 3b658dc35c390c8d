"""The form controls of every page.

On a board, a control's `name` is the setting that it changes, and the browser sets its value. On a table page, it sends
a `Change` with its `name` and `key`.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

from genmodel.document.activity import Region
from genmodel.templates import Content, Markup, render_attributes, render_html
from genmodel.ui.ids import ButtonId, OptionalGroupId, SliderId

type Range = tuple[float, float, float]  # (min, max, step), where a step of 0 allows any value


def render_button(label: Content, **attributes: object) -> Markup:
    return render_html(t'<button type="button"{render_attributes(**attributes)}>{label}</button>')


def render_action_button(action: str, label: str, value: str | None = None, region: Region | None = None) -> Markup:
    """The browser executes `action` without a request."""
    return render_button(label, data_action=action, value=value, data_region=region)


def render_setting_button(button_id: ButtonId, label: str) -> Markup:
    """The button applies `ControlStates.buttons[button_id]`, and is disabled while that is absent."""
    return render_button(label, data_button=button_id)


def render_change_button(name: str, label: str, value: str = "") -> Markup:
    return render_button(label, name=name, value=value)


def render_field(label: str, control: Content, css_class: str = "gm-field") -> Markup:
    return render_html(t'<label class="{css_class}"><span>{label}</span>{control}</label>')


def create_identity_options(names: Iterable[str]) -> dict[str, str]:
    """Return options whose labels equal their values."""
    return {name: name for name in names}


def render_options(options: Mapping[str, str], selected: str | None = None) -> Markup:
    """`options` maps each stored value to its label, so that changing a label does not break links."""
    return render_html(
        t'<option value="{value}"{" selected" if value == selected else ""}>{label}</option>'
        for value, label in options.items()
    )


def render_select(
    name: str,
    label: str,
    options: Mapping[str, str],
    selected: str | None,
    key: str | None = None,
    css_class: str = "gm-field",
    **attributes: object,
) -> Markup:
    """Render a labelled select, which is blank if `selected` is not one of `options`."""
    placeholder = "" if selected in options else t"<option selected disabled></option>"
    all_attributes = render_attributes(name=name, data_about=key, aria_label=label, **attributes)
    control = t"<select{all_attributes}>{placeholder}{render_options(options, selected)}</select>"
    return render_field(label, control, css_class)


def render_inline_select(name: str, label: str, options: Mapping[str, str]) -> Markup:
    return render_select(name, label, options, next(iter(options)), css_class="gm-inline-field")


def render_toggle(
    input_type: Literal["checkbox", "radio"],
    name: str,
    label: Content,
    is_checked: bool = False,
    key: str | None = None,
    value: str = "on",
    css_class: str | None = "gm-toggle",
) -> Markup:
    attributes = render_attributes(type=input_type, name=name, data_about=key, value=value, checked=is_checked)
    return render_html(t"<label{render_attributes(class_=css_class)}><input{attributes}><span>{label}</span></label>")


def render_radio_group(name: str, label: str, options: Mapping[str, Content]) -> Markup:
    radios = (render_toggle("radio", name, text, value=value, css_class=None) for value, text in options.items())
    # The <form> scopes the radio group, so that two boards on a page can use the same `name`.
    return render_html(
        t'<form><div class="gm-radio-group" role="radiogroup" aria-label="{label}">{radios}</div></form>'
    )


def render_number_input(
    name: str, label: str, value: float, limits: Range | None = None, key: str | None = None
) -> Markup:
    return render_field(label, _render_numeric_input("number", name, limits, key, value=f"{value:.15g}", required=True))


def render_fraction_input(name: str, label: str) -> Markup:
    """The input accepts a decimal or a fraction, such as 1/2."""
    return render_html(
        t'<input class="gm-fraction-input" name="{name}" aria-label="{label}" autocomplete="off" spellcheck="false">'
    )


def render_slider(name: SliderId, label: str, minimum: float, maximum: float, step: float) -> Markup:
    """The panel with the same `name` displays the value."""
    slider = _render_numeric_input("range", name, (minimum, maximum, step), aria_label=label)
    return render_field(label, t'<span data-panel="{name}"></span>{slider}', "gm-slider")


def render_slider_with_input(name: str, label: str, value: float, limits: Range, key: str | None = None) -> Markup:
    """Render a slider, with a number input for an exact value."""
    slider = _render_numeric_input("range", name, limits, key, value=f"{value:g}", aria_label=label)
    number_field = render_number_input(name, label, value, (*limits[:2], 0), key)
    return render_html(t'<div class="gm-slider-field">{number_field}{slider}</div>')


def _render_numeric_input(
    input_type: Literal["number", "range"], name: str, limits: Range | None, key: str | None = None, **extra: object
) -> Markup:
    minimum, maximum, step = limits or (None, None, 0)
    attributes = render_attributes(name=name, data_about=key, min=minimum, max=maximum, step=step or "any", **extra)
    return render_html(t'<input type="{input_type}"{attributes}>')


def render_row(*controls: Content) -> Markup:
    return render_html(t'<div class="gm-row">{controls}</div>')


def render_with_cue(control: Content) -> Markup:
    """Make `control` pulse until the user's first interaction."""
    return render_html(t'<div class="gm-cued">{control}</div>')


def render_optional(group_id: OptionalGroupId, *controls: Content, is_visible: bool = False) -> Markup:
    """Group `controls` that are visible only while `ControlStates.visible_groups` contains `group_id`."""
    attributes = render_attributes(data_optional=group_id, hidden=not is_visible)
    return render_html(t'<div class="gm-optional"{attributes}>{controls}</div>')


def render_region(region: Region, *controls: Content) -> Markup:
    """Group `controls` that an activity can lock or hide together."""
    return render_html(t'<div class="gm-region" data-region="{region}">{controls}</div>')
