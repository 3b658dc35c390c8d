"""All the JavaScript and CSS: plain ES modules, with no build step."""

from pathlib import Path

DIRECTORY = Path(__file__).parent
FONTS_DIRECTORY = DIRECTORY / "board" / "fonts"


def list_modules(*directories: str) -> dict[str, Path]:
    """Return the board's modules and those under `directories`, by their paths relative to this package."""
    paths = sorted(path for name in ("board", "common", *directories) for path in DIRECTORY.glob(f"{name}/**/*.js"))
    return {path.relative_to(DIRECTORY).as_posix(): path for path in paths}


def list_fonts() -> dict[str, Path]:
    return {path.relative_to(DIRECTORY).as_posix(): path for path in FONTS_DIRECTORY.glob("*.woff2")}


def read_source(relative_path: str) -> str:
    return (DIRECTORY / relative_path).read_text(encoding="utf-8")
