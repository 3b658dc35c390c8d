"""Every sum in a derivation is exact, as displayed."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from genmodel.data.formatting import format_from_log, format_number
from genmodel.data.rounding import format_sum
from tests.scenes.test_generated_data import parametrize_binary_cases

TO_ASCII = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "\u2009")


def parse_decimal(text):
    return Decimal(text.replace("×10", "e").translate(TO_ASCII))


def extract_last_formulas(html):
    """Return the numbers in the last formula of each step of the derivation."""
    steps = html.split('class="gm-step"')[1:]
    formulas = [step.rpartition('class="gm-formula"')[2] for step in steps]
    return [list(map(parse_decimal, re.findall(r"<mn>([^<Σ]+)</mn>", formula))) for formula in formulas]


@given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=5), st.integers(-40, 40), st.sampled_from([3, 4]))
def test_formatted_terms_add_up_and_are_within_one_unit(values, exponent, digits):
    terms = [value * 10.0**exponent for value in values]
    *shown_terms, shown_total = map(parse_decimal, format_sum(terms, digits))
    assert sum(shown_terms) == shown_total
    tolerance = Fraction(max(abs(math.fsum(terms)), *map(abs, terms))) / 10 ** (digits - 1)
    for term, shown in zip(terms, shown_terms, strict=True):
        assert abs(Fraction(shown) - Fraction(term)) <= tolerance
        assert not shown or abs(shown - Decimal(term)) < Decimal(1).scaleb(shown.as_tuple().exponent)


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ([1.0004, 2.0003], ["1.001", "+2.000", "3.001"]),
        ([-12.34567, 12.22226], ["−12.3457", "+12.2223", "−0.1234"]),
        ([0.25, 0], ["0.2500", "+0", "0.2500"]),
        ([3e8, -1e8], ["3.000×10⁸", "−1.000×10⁸", "2.000×10⁸"]),
    ],
)
def test_known_sums(terms, expected):
    assert [text.replace("\u2009", "") for text in format_sum(terms)] == expected


@parametrize_binary_cases
@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_derivation_adds_up_to_the_model(case, covariance):
    frame = case.build_frame("playground", covariance=covariance, prior=0.3)
    *_, weights, (*bias_terms, bias) = extract_last_formulas(frame.panels["numbers"])
    assert sum(bias_terms) == bias
    assert float(bias) == pytest.approx(frame.facts["b"], rel=5e-4, abs=1e-5 * float(max(map(abs, bias_terms))))
    if covariance == "separate":
        assert [weights[0] - weights[2], weights[1] - weights[3]] == weights[4:]
        tolerance = 1e-4 * float(max(map(abs, weights)))
        assert list(map(float, weights[4:])) == pytest.approx(frame.facts["w"], rel=5e-3, abs=tolerance)


def test_mantissa_that_rounds_to_ten_carries_into_the_exponent():
    assert format_from_log(math.log(9.999) - 400 * math.log(10)) == "1.00×10⁻³⁹⁹"
    assert format_from_log(math.log(9.999e-20)) == format_number(1e-19)
