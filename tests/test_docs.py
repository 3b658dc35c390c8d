import doctest
import re
import shlex

import pytest

import genmodel
from genmodel.notebook import Board
from tests.cli.test_fit import run_genmodel
from tests.support.servers import ROOT

PATHS = [ROOT / "README.md", ROOT / "README.zh.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = {path: path.read_text(encoding="utf-8") for path in PATHS}


def extract_code_blocks(text, language):
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "page", [path for path, text in PAGES.items() if extract_code_blocks(text, "python")], ids=lambda p: p.name
)
def test_the_python_examples_run(page):
    examples = "\n".join(extract_code_blocks(PAGES[page], "python"))
    assert "assert " in examples
    exec(examples, {"__name__": "example"})


def test_command_output_matches_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = extract_code_blocks(PAGES[ROOT / "docs" / "library.md"], "console")
    command, _, output = example.partition("\n")
    assert run_genmodel(*shlex.split(command)[2:]).stdout == output


def test_relative_links_resolve():
    local_link = re.compile(r"\]\((?!https://)([^)#]+)")
    targets = [path.parent / link for path, text in PAGES.items() for link in local_link.findall(text)]
    assert targets
    assert [target for target in targets if not target.exists()] == []


def test_api_reference_lists_every_exported_name():
    reference = (ROOT / "docs" / "api.rst").read_text(encoding="utf-8")
    assert set(genmodel.__all__) <= set(re.findall(r":: genmodel\.(\w+)", reference))


def test_notebook_board_docstring_example_passes():
    examples = doctest.DocTestParser().get_doctest(Board.__doc__, {}, "Board", None, None)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert results.attempted > 0
    assert results.failed == 0
