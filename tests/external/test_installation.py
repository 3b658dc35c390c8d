"""Installation from a wheel and from a git URL. The latter tests the committed files only."""

import os
import re
import sys
import zipfile

import pytest

from tests.support.installation import assert_serves_every_page
from tests.support.programs import run_command
from tests.support.servers import ROOT, Server


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_package_serves_from_any_directory(source, tmp_path, create_page):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run_command(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(package) as wheel:
            assert {re.split("[/-]", name)[0] for name in wheel.namelist()} == {"genmodel"}
    run_command(sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", package)
    command = [tmp_path / "site" / "bin" / "genmodel", "--no-browser", "--port", "{port}"]
    env = {"PYTHONPATH": str(tmp_path / "site")}
    module_path = run_command(
        sys.executable, "-c", "import genmodel; print(genmodel.__file__)", env=os.environ | env, cwd=tmp_path
    )
    assert module_path.startswith(str(tmp_path))
    with Server(*command, env=env) as server:
        assert_serves_every_page(create_page, server)


def test_streamlit_run_serves_every_page(create_page):
    with Server(sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.port", "{port}") as server:
        assert_serves_every_page(create_page, server)
