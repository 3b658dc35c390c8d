"""`genmodel site`: write the static site to a directory."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from genmodel import frontend
from genmodel.engine.session import encode_json
from genmodel.errors import InputError
from genmodel.i18n import LANGUAGES, use_language
from genmodel.scenes.header import ICON
from genmodel.scenes.spec import load_style_sheet
from genmodel.server.assets import PLOTLY_SCRIPT, PLOTLY_URL_PATH, STREAMLIT_STATIC_DIRECTORY
from genmodel.site.license_page import LICENSE_PAGE, render_license_page
from genmodel.site.pages import create_site_page, list_url_paths, render_index_html
from genmodel.site.python_runtime import require_programs, write_runtime
from genmodel.tables.teacher_tables import load_teacher_presets

ASSET_DIRECTORY_PREFIX = "genmodel-"  # followed by a content hash, so that no cache can mix two builds
VERSION_DIGITS = 12
PREVIOUS_BUILD_PATTERN = f"{ASSET_DIRECTORY_PREFIX}{VERSION_DIGITS * '[0-9a-f]'}/python/packages.zip"
WORKER_SCRIPTS = ("worker.js", "offline.js")


def build_site(output_directory: Path, tables_directory: Path | None) -> None:
    try:
        previous_builds = [runtime.parents[1] for runtime in output_directory.glob(PREVIOUS_BUILD_PATTERN)]
        if _has_visible_files(output_directory) and not previous_builds:
            raise InputError("{path} holds other files. Name a new or empty folder.", path=output_directory)
        require_programs()
        with tempfile.TemporaryDirectory() as temporary_directory:
            staging_directory = Path(temporary_directory, "site")
            _write_site(staging_directory, tables_directory)
            for previous_build in previous_builds:
                shutil.rmtree(previous_build)
            shutil.copytree(staging_directory, output_directory, dirs_exist_ok=True)
    except OSError as error:
        raise InputError(
            "{path} could not be written. {cause}.", path=output_directory, cause=error.strerror
        ) from error
    command = f"python -m http.server --bind 127.0.0.1 --directory {output_directory}"
    print(f"The site is in {output_directory}. To try it, run: {command}")


def _has_visible_files(directory: Path) -> bool:
    return directory.exists() and any(not path.name.startswith(".") for path in directory.iterdir())


def _write_site(site_directory: Path, tables_directory: Path | None) -> None:
    asset_directory = site_directory / "files"
    _write_pages(asset_directory, tables_directory)
    modules = _write_assets(asset_directory)
    write_runtime(asset_directory / "python")
    _write_text(asset_directory / LICENSE_PAGE, render_license_page(asset_directory / "python" / "packages.zip"))

    digest = hashlib.sha256()
    for path in _list_files(asset_directory):
        digest.update(path.read_bytes())
    versioned_name = f"{ASSET_DIRECTORY_PREFIX}{digest.hexdigest()[:VERSION_DIGITS]}"
    asset_directory.rename(site_directory / versioned_name)
    precached_urls = [path.relative_to(site_directory).as_posix() for path in _list_files(site_directory)]
    for url_path in list_url_paths():
        _write_text(site_directory / url_path / "index.html", render_index_html(url_path, versioned_name, modules))
        precached_urls.append(f"{url_path}/" if url_path else "./")
    manifest = json.dumps({"version": versioned_name, "files": precached_urls})
    _write_text(
        site_directory / "offline.js", f"self.manifest = {manifest};\n{frontend.read_source('hosts/site/offline.js')}"
    )
    _write_text(site_directory / ".nojekyll", "")


def _write_pages(asset_directory: Path, tables_directory: Path | None) -> None:
    teacher_presets = load_teacher_presets(tables_directory)
    for tag in LANGUAGES:
        with use_language(tag):
            for url_path in list_url_paths():
                _write_text(
                    asset_directory / "pages" / tag / f"{url_path or 'playground'}.json",
                    encode_json(create_site_page(url_path, teacher_presets)).decode(),
                )


def _write_assets(asset_directory: Path) -> list[str]:
    """Copy the scripts, fonts and styles. Return the modules that a page preloads."""
    scripts = frontend.list_modules("hosts/site")
    sources = scripts | frontend.list_fonts()
    sources |= {
        PLOTLY_URL_PATH: PLOTLY_SCRIPT,
        "source-sans.woff2": next(STREAMLIT_STATIC_DIRECTORY.glob("media/SourceSansVF-Upright*.woff2")),
    }
    for name, source in sources.items():
        (asset_directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, asset_directory / name)
    _write_text(asset_directory / "styles.css", load_style_sheet() + frontend.read_source("hosts/site/site.css"))
    _write_text(asset_directory / "icon.svg", ICON)
    return [name for name, path in scripts.items() if path.name not in WORKER_SCRIPTS]


def _list_files(directory: Path) -> list[Path]:
    return sorted(path for path in directory.rglob("*") if path.is_file())


def _write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
