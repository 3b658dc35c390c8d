"""Sphinx configuration. The source directory is the repository root, so links work both there and on the built site."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx

project = html_title = "genmodel"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

root_doc = "README"
include_patterns = ["README*.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs/*", "genmodel/data/tables/CREDITS.md"]
exclude_patterns = [".*", "dist", "node_modules"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_typehints = "none"  # the docstrings give the types, with their shapes
napoleon_google_docstring = False
napoleon_use_ivar = True
napoleon_use_rtype = False
default_role = "literal"

html_theme = "furo"  # uses system fonts, so the site makes no external request
html_copy_source = False
html_show_copyright = False

SIDEBAR_SECTIONS = {
    "Manual": ["docs/using", "docs/teaching", "docs/marking", "docs/classroom", "docs/site"],
    "Reference": ["docs/files", "docs/library", "docs/api", "docs/maths", "docs/benchmarks"],
    "Project": ["docs/architecture", "CONTRIBUTING", "CHANGELOG", "genmodel/data/tables/CREDITS", "中文 <README.zh>"],
}


def append_toctrees(_app: Sphinx, document_name: str, source: list[str]) -> None:
    """Add the sidebar's directives to the README at build time, because a git host would display them as code."""
    if document_name == root_doc:
        for caption, entries in SIDEBAR_SECTIONS.items():
            source[0] += "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", "", *entries, "```", ""])


def write_index_page(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copyfile(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", append_toctrees)
    app.connect("build-finished", write_index_page)
