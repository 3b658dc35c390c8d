"""The package's layering, checked on transitive imports."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# From the bottom up: each layer's modules or packages, and the third-party packages that it may be the first to use.
LAYERS = {
    "base": ({"errors", "i18n", "templates", "frontend"}, set()),
    "numerics": ({"numerics"}, {"numpy"}),
    "models": ({"models"}, set()),
    "public": ({"boundary", "geometry", "rivals"}, set()),
    "data": ({"data"}, {"msgspec"}),
    "evaluation": ({"evaluation"}, set()),
    "exports": ({"exports"}, set()),
    "readers": ({"readers"}, {"pyarrow", "python_calamine", "chardet"}),
    "document": ({"document"}, set()),
    "ui": ({"ui"}, {"latex2mathml"}),
    "engine": ({"engine"}, {"segno"}),
    "scenes": ({"scenes"}, {"contourpy"}),
    "tables": ({"tables"}, {"cachetools"}),
    "classroom": ({"classroom"}, set()),
    "server": ({"server"}, {"starlette", "streamlit", "uvicorn", "psutil", "plotly", "platformdirs", "websockets"}),
    "hosts": ({"components", "site", "notebook"}, {"anywidget", "traitlets"}),
    "cli": ({"cli"}, set()),
    "exported names": ({"", "estimator"}, {"sklearn"}),
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("genmodel/**/*.py")
}


def get_layer(module):
    top_level_name = [*module.split("."), ""][1]
    return next(layer for layer, (names, _) in LAYERS.items() if top_level_name in names)


@cache
def list_imports(module):
    """`from package import module` counts as an import of that module alone."""
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            submodules = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in MODULES else node.module for name in submodules}
    return names


def find_transitive_imports(layer):
    reached, pending = set(), [module for module in MODULES if get_layer(module) == layer]
    while pending:
        name = pending.pop()
        if name not in reached and name in MODULES:
            pending += list_imports(name)
        reached.add(name)
    return reached


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_the_layers_below_it(layer):
    allowed_layers, reached = list(LAYERS)[: list(LAYERS).index(layer) + 1], find_transitive_imports(layer)
    packages = {name.partition(".")[0] for name in reached - MODULES.keys()} - sys.stdlib_module_names
    assert layer in {get_layer(name) for name in reached & MODULES.keys()} <= set(allowed_layers)
    assert packages <= set().union(*(LAYERS[each][1] for each in allowed_layers))


def test_imports_have_no_cycle():
    graph = {module: list_imports(module) & MODULES.keys() for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_only_the_readers_import_their_libraries():
    libraries = LAYERS["readers"][1]
    users = {get_layer(each) for each in MODULES for name in list_imports(each) if name.partition(".")[0] in libraries}
    assert users == {"readers"}


def run_python(code):
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert process.returncode == 0, process.stderr
    return process.stdout.split()


def test_maths_modules_import_only_numpy():
    maths = ", ".join(module for module in MODULES if get_layer(module) in ("numerics", "models", "public"))
    loaded = run_python(
        f"import sys; before = set(sys.modules); import genmodel, {maths}; print(*set(sys.modules) - before)"
    )
    packages = {name.partition(".")[0] for name in loaded if not name.startswith(("_", "cython"))}
    assert packages - sys.stdlib_module_names == {"genmodel", "numpy"}


HEADLESS_ENGINE_SCRIPT = """
import json, sys
sys.modules.update(dict.fromkeys(["streamlit", "starlette", "pyarrow", "pandas"]))  # importing one now fails
from genmodel.scenes.spec import build_spec
from genmodel.scenes.catalogue import SCENES
from tests.support.engine_requests import encode_first_request, request_frame, send_to_engine

for scene in SCENES.values():
    print(sorted(request_frame(build_spec(scene).initial_document)["facts"])[0])
for file in ("points.csv", "model.json", "model.py"):
    document = json.loads(encode_first_request())["changes"]
    print(send_to_engine(json.dumps({"type": "Export", "document": document, "file": file}))["type"])
"""


def test_the_engine_runs_with_no_host_installed():
    *first_facts, points, model, script = run_python(HEADLESS_ENGINE_SCRIPT)
    assert len(first_facts) >= 11
    assert "problem" not in first_facts
    assert points == model == script == "ExportResponse"
