"""Compile Python to bytecode. This runs inside Pyodide during the build, and saves each visit several seconds."""

import importlib.util
import marshal
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

BUILD_DIRECTORY = Path("/work")
EXCLUDED_PATH_PATTERN = re.compile(r"/(tests?|f2py|testing|_pyinstaller|include|_examples)/|\.(pyi|pxd|a|h|po|pc)$")
PYC_HEADER_FIELDS = (1).to_bytes(4, "little") + bytes(8)  # an unchecked hash-based .pyc, as no source is shipped


def write_archive(files: Iterable[tuple[str, bytes]], target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(_compile_file(*file) for file in files if _is_needed(file[0])):
            # A bare ZipInfo has a fixed date, so the same files give the same archive.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)


def _is_needed(name: str) -> bool:
    return "licenses" in name or not EXCLUDED_PATH_PATTERN.search(name)


def _compile_file(name: str, content: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, content
    code = marshal.dumps(compile(content, name, "exec", dont_inherit=True))
    return f"{name}c", importlib.util.MAGIC_NUMBER + PYC_HEADER_FIELDS + code


if __name__ == "__main__":
    with zipfile.ZipFile(BUILD_DIRECTORY / "package" / "python_stdlib.zip") as stdlib:
        write_archive(((name, stdlib.read(name)) for name in stdlib.namelist()), BUILD_DIRECTORY / "stdlib.zip")
    packages = BUILD_DIRECTORY / "packages"
    paths = [path for path in packages.rglob("*") if path.is_file()]
    write_archive(
        ((path.relative_to(packages).as_posix(), path.read_bytes()) for path in paths), BUILD_DIRECTORY / "packages.zip"
    )
