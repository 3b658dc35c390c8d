"""Fetch Pyodide and the engine's wheels, and pack them so that a browser starts quickly."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from genmodel import frontend
from genmodel.errors import InputError

PYODIDE_PACKAGE = "pyodide@314.0.8"
PYTHON_VERSION, PLATFORM_TAG = "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = ("numpy==2.6.0", "msgspec==0.23.0", "contourpy==1.4.0", "latex2mathml==3.81.1", "segno==1.6.6")
MIN_NODE_VERSION = 26
# Each file's name on the site. nginx has no MIME type for .mjs, and a browser refuses a module without one.
RUNTIME_FILES = {
    "package/pyodide.mjs": "pyodide.js",
    "package/pyodide.asm.mjs": "pyodide.asm.js",
    "package/pyodide.asm.wasm": "pyodide.asm.wasm",
    "package/pyodide-lock.json": "pyodide-lock.json",
    "stdlib.zip": "stdlib.zip",
    "packages.zip": "packages.zip",
}
SITE_DIRECTORY = Path(__file__).parent
# Relative to the package. A browser needs none of these, and lacks their dependencies.
EXCLUDED_DIRECTORIES = (
    "_app",
    "classroom",
    "cli",
    "components",
    "frontend",
    "notebook",
    "readers",
    "server",
    "site",
    "tables",
)


def require_programs() -> None:
    if not (shutil.which("npm") and shutil.which("node")):
        raise InputError("Building the site needs npm. Install Node.js, which brings it.")
    node_version = _run_program("node", "--version", cwd=SITE_DIRECTORY).strip().removeprefix("v")
    if int(node_version.partition(".")[0]) < MIN_NODE_VERSION:
        raise InputError(f"Building the site needs Node.js {MIN_NODE_VERSION} or later, got {node_version}.")
    if subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True, check=False).returncode:
        raise InputError("Building the site needs pip. Install it with: python -m ensurepip")


def write_runtime(output_directory: Path) -> None:
    output_directory.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary_directory:
        build_directory = Path(temporary_directory)
        _run_program("npm", "pack", PYODIDE_PACKAGE, cwd=build_directory)
        with tarfile.open(next(build_directory.glob("pyodide-*.tgz"))) as archive:
            archive.extractall(build_directory, filter="data")
        platform_options = "--platform", PLATFORM_TAG, "--python-version", PYTHON_VERSION, "--only-binary", ":all:"
        _run_program(
            sys.executable, "-m", "pip", "download", "--no-deps", *platform_options, *WHEELS, cwd=build_directory
        )
        for wheel in build_directory.glob("*.whl"):
            with zipfile.ZipFile(wheel) as wheel_archive:
                wheel_archive.extractall(build_directory / "packages")
        shutil.copytree(SITE_DIRECTORY.parent, build_directory / "packages" / "genmodel", ignore=_select_excluded)

        # Bytecode is specific to a Python version, so Pyodide itself compiles it.
        shutil.copy(SITE_DIRECTORY / "compiling.py", build_directory)
        _run_program("node", str(frontend.DIRECTORY / "hosts" / "site" / "run_in_pyodide.mjs"), cwd=build_directory)
        for source, site_name in RUNTIME_FILES.items():
            shutil.copyfile(build_directory / source, output_directory / site_name)


def _select_excluded(directory: str, _names: list[str]) -> tuple[str, ...]:
    return ("__pycache__", *EXCLUDED_DIRECTORIES) if Path(directory) == SITE_DIRECTORY.parent else ("__pycache__",)


def _run_program(program: str, *arguments: str, cwd: Path) -> str:
    """Return stdout."""
    command = [shutil.which(program) or program, *arguments]  # on Windows, npm is npm.cmd
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        raise InputError("{command} failed. {cause}", command=" ".join(command[:4]), cause=result.stderr.strip()[-600:])
    return result.stdout
