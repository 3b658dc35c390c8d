"""The page with the licence notices of everything that the site redistributes."""

import re
import zipfile
from pathlib import Path

from genmodel import frontend
from genmodel.data.builtin import TABLES_DIRECTORY as DATA_DIRECTORY
from genmodel.templates import Markup, render_html

LICENSE_PAGE = "licenses.html"
SITE_DIRECTORY = Path(__file__).parent
WHEEL_LICENSE_PATH = re.compile(r"\.dist-info/(licenses/.+|LICEN[CS]E.*|COPYING.*)")


def render_license_page(packages_archive: Path) -> Markup:
    """Return the HTML. The wheels' licence files are read from `packages_archive`, so they follow the pins."""
    files = {
        "Third-party notices": SITE_DIRECTORY / "notices.txt",
        "Data": DATA_DIRECTORY / "CREDITS.md",
        **{path.stem: path for path in sorted(SITE_DIRECTORY.glob("licenses/*.txt"))},
        "STIX Two Math": frontend.FONTS_DIRECTORY / "LICENSE",
    }
    texts = {title: path.read_text(encoding="utf-8") for title, path in files.items()}
    with zipfile.ZipFile(packages_archive) as archive:
        for name in filter(WHEEL_LICENSE_PATH.search, archive.namelist()):
            texts[name] = archive.read(name).decode(errors="replace")
    sections = render_html(t"<h2>{title}</h2>\n<pre>{text}</pre>\n" for title, text in texts.items())
    return render_html(t"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Licences · genmodel</title>
<link rel="icon" href="icon.svg">
<style>body {{ margin: 1em; font-family: sans-serif; overflow-wrap: anywhere }} pre {{ white-space: pre-wrap }}</style>
<h1>Licences</h1>
{sections}</html>
""")
