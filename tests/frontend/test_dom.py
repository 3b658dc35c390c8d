"""`setHtml`, which updates every server-rendered form."""

from pathlib import Path

import pytest

import genmodel

SOURCE = (Path(genmodel.__file__).parent / "frontend" / "common" / "dom.js").read_text(encoding="utf-8")
FIELD = '<label>t <input name="t" type="{}" value="{}"></label>'


@pytest.mark.parametrize("field_type", ["text", "number"])
@pytest.mark.parametrize(("before", "after"), [("", ""), ("", "<p>An alert</p><hr>"), ("<p>An alert</p>", "")])
def test_an_update_keeps_a_focused_fields_text_and_selection_until_blur(create_page, field_type, before, after):
    page = create_page().page
    page.set_content("<main></main>")
    page.add_script_tag(content=f"{SOURCE}; window.setHtml = setHtml", type="module")
    page.wait_for_function("Boolean(window.setHtml)")

    def render(prefix, value):
        page.evaluate("html => setHtml(document.querySelector('main'), html)", prefix + FIELD.format(field_type, value))

    field = page.locator("input")
    render(before, 12)
    field.select_text()
    render(after, 345)
    assert field.input_value() == "12"
    field.blur()
    assert field.input_value() == "345"

    field.select_text()
    render(before, 678)
    page.keyboard.type("9")
    assert field.input_value() == "9"
    assert page.locator("main > *").count() == 1 + before.count("<p>")
