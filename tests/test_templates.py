import ast
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.templates import Markup, render_attributes, render_html
from genmodel.ui.ids import CLASS_GROUP_IDS, CLASS_PRIOR_SLIDER_IDS
from tests.support.servers import ROOT


def parse_html(html):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, attributes))
    parser.handle_data = texts.append
    parser.feed(html)
    return tags, "".join(texts)


@seed(21)
@given(st.lists(st.sampled_from([*"<>&\"' ={}a水", "<script>", "&amp;", "</p>"])).map("".join))
def test_text_stays_text_in_content_and_attributes(text):
    html = render_html(t"<p title=\"{text}\" lang='{text}'{render_attributes(id=text)}>{[t'<b>{text}</b>']}</p>")
    assert parse_html(html) == ([("p", [("title", text), ("lang", text), ("id", text)]), ("b", [])], text)


def test_markup_is_not_escaped_twice():
    inner = render_html(t"<b>{'&'}</b>")
    assert render_html(t"<p>{inner}</p>", (inner for _ in range(2))) == "<p><b>&amp;</b></p>" + 2 * "<b>&amp;</b>"


def test_concatenation_escapes_plain_text_on_either_side():
    html = "<" + Markup("<br>") + ">" + t"<hr>"
    assert (type(html), html) == (Markup, "&lt;<br>&gt;<hr>")


def test_format_specifications_apply_before_escaping():
    assert render_html(t"{1234:,} {0.5:.0%} {7} {'<':>2}") == "1,234 50% 7  &lt;"


def test_markup_in_an_f_string_raises():
    with pytest.raises(TypeError, match="template string"):
        f"{Markup('<br>')}"


def test_boolean_and_absent_attributes():
    attributes = render_attributes(class_="a", data_key="", min=0, hidden=True, open=False, title=None)
    assert attributes == ' class="a" data-key="" min="0" hidden'


def test_only_the_formula_compiler_builds_html_from_f_strings():
    paths = {
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob("genmodel/**/*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr) and re.search(r"</[a-z]+>", ast.unparse(node))
    }
    assert paths == {"genmodel/ui/markup.py"}


def test_each_class_has_its_ids():
    assert len(CLASS_GROUP_IDS) == len(CLASS_PRIOR_SLIDER_IDS) == MAX_BOARD_CLASSES
