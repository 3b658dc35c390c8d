"""Run every public function in each lesson's claims.py."""

import importlib
import inspect

import pytest

from genmodel.scenes.lessons.catalogue import LESSONS


def collect_claims(lesson):
    module = importlib.import_module(f"genmodel.scenes.lessons.{lesson.id.replace('-', '_')}.claims")
    functions = inspect.getmembers(module, inspect.isfunction)
    return [
        function for name, function in functions if function.__module__ == module.__name__ and not name.startswith("_")
    ]


@pytest.mark.parametrize(
    "claim", [function for lesson in LESSONS for function in collect_claims(lesson)], ids=lambda f: f.__name__
)
def test_claim_holds(claim):
    assert "assert " in inspect.getsource(claim)
    claim()


def test_every_lesson_has_a_claim():
    assert all(map(collect_claims, LESSONS))
