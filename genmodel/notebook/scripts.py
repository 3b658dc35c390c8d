"""The board's scripts and assets, which a notebook receives from the kernel and not over HTTP."""

import json
from importlib.resources import files

from genmodel import frontend


def bundle_widget_module() -> str:
    """Return the single ES module that anywidget accepts. It embeds the others, and links them in the browser."""
    sources = {name: frontend.read_source(name) for name in frontend.list_modules("hosts/notebook")}
    linker = sources.pop("hosts/notebook/linker.js")
    return f'{linker}\nexport default await importFrom({json.dumps(sources)}, "hosts/notebook/host.js");\n'


def read_asset(name: str) -> bytes:
    paths = {
        "plotly.js": files("plotly") / "package_data" / "plotly.min.js",
        "fonts/maths.woff2": frontend.FONTS_DIRECTORY / "maths.woff2",
    }
    return paths[name].read_bytes()
