"""The tags that link symbols and values to the plot."""

from xml.etree import ElementTree

import numpy as np
import pytest

from genmodel.ui.confusion import render_confusion_matrix
from genmodel.ui.glossary import render_term
from genmodel.ui.highlight import render_linked
from genmodel.ui.markup import render_formula


def list_tags(html):
    """Return the key, the text and the tab index of each tagged element."""
    elements = ElementTree.fromstring(html).iterfind(".//*[@data-highlight]")
    return [(each.get("data-highlight"), "".join(each.itertext()), each.get("tabindex")) for each in elements]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\mu", [("mean", "μ")]),
        (r"\mu_6^T \mu_k", [("mean:5", "μ6T"), ("mean", "μk")]),
        (r"\Sigma^{-1} |\Sigma_{2}|", [("covariance", "Σ"), ("covariance:1", "Σ2")]),
        (r"w^T x + b", [("weights", "w"), ("bias", "b")]),
        (r"w_1 + b_k + \sigma + \text{wb}", []),
    ],
)
def test_a_formulas_symbols_are_tagged_and_are_not_tab_stops(latex, expected):
    assert list_tags(render_formula(latex)) == [(key, text, None) for key, text in expected]


def test_only_a_symbols_own_value_is_linked_to_it():
    html = render_formula(r"\Sigma_1 = @ \; \mu = @ & x + b = @", "11", "22", "33")
    assert [tag for tag in list_tags(html) if tag[2]] == [("covariance:0", "11", "0"), ("mean", "22", "0")]


def test_only_the_terms_for_symbols_are_linked():
    terms = render_term("mean", "μ₁", 0) + render_term("bias", "b") + render_term("prior", "P(C₁)", 0)
    assert list_tags(f"<p>{terms!s}</p>") == [("mean:0", "μ₁", "0"), ("bias", "b", "0")]


def test_linked_text_is_escaped():
    assert render_linked("mean", "<b>", 2) == '<span data-highlight="mean:2">&lt;b&gt;</span>'


def test_a_linked_confusion_matrix_uses_the_boards_class_indices_and_has_one_tab_stop():
    confusion = np.array([[5, 1], [2, 7]])
    assert list_tags(render_confusion_matrix(confusion, ("A", "C"), [0, 2])) == [
        ("cell:0:0", "5", "0"),
        ("cell:0:2", "1", "-1"),
        ("cell:2:0", "2", "-1"),
        ("cell:2:2", "7", "-1"),
    ]
    assert list_tags(render_confusion_matrix(confusion, ("A", "C"))) == []
