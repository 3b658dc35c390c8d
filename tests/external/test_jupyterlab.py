"""Two boards in one notebook, in real JupyterLab."""

import json
import secrets
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.servers import Server

CELLS = [
    "from genmodel.notebook import Board\nfirst = Board()\nfirst",
    "second = Board([[0, 0], [1, 2], [2, 1], [4, 5], [6, 4], [5, 8]], [3, 3, 3, 8, 8, 8])\nsecond",
    "print('Python has', len(first.points), set(first.labels.tolist()), len(second.points), second.model.shared)\n"
    "second.model",
]
# Disable JupyterLab's requests for news, updates and extensions.
OFFLINE_OPTIONS = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def create_jupyterlab_server(directory, token, sources=CELLS):
    cells = [
        {"cell_type": "code", "source": code, "metadata": {}, "outputs": [], "execution_count": None}
        for code in sources
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (directory / "a.ipynb").write_text(
        json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4})
    )
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", f"--IdentityProvider.token={token}"
    env = {name: str(directory / "home") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
    command = sys.executable, "-m", "jupyterlab", *options, *OFFLINE_OPTIONS, "--expose-app-in-browser"
    return Server(*command, env=env, health_path="api", cwd=directory)


def test_two_notebook_boards_keep_separate_state(create_page, tmp_path):
    token, student, hosts = secrets.token_hex(), create_page(viewport={"width": 1500, "height": 2400}), set()
    page = student.page
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))

    def run_command(command):
        page.evaluate("command => jupyterapp.commands.execute(command).then(() => null)", command)

    with create_jupyterlab_server(tmp_path, token) as lab:
        page.goto(f"{lab.url}lab/tree/a.ipynb?token={token}")
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=60_000)
        run_command("notebook:run-all-cells")
        first, second = page.locator(".gm-root").nth(0), page.locator(".gm-root").nth(1)
        expect(student.count).to_have_text(["0", "6"])

        cell_count = page.locator(".jp-Cell").count()
        first.get_by_test_id("board").click()
        for key in ("2", "a"):
            page.keyboard.press(key)
        first.get_by_test_id("board").click(position={"x": 150, "y": 150})
        second.get_by_role("radio", name="Separate Σ").check()
        second.get_by_test_id("board").click()
        expect(student.count).to_have_text(["5", "10"])
        page.keyboard.press("Control+z")
        expect(student.count).to_have_text(["5", "6"])
        expect(page.locator(".jp-Cell")).to_have_count(cell_count)
        expect(page.locator(".jp-MarkdownCell")).to_have_count(0)

        page.get_by_text("print(").click()
        run_command("notebook:run-cell")
        expect(page.locator(".jp-OutputArea").nth(2)).to_contain_text("Python has 5 {")
        expect(page.locator(".jp-OutputArea").nth(2)).to_contain_text("} 6 False")
        expect(page.locator(".jp-OutputArea caption")).to_have_text("GaussianModel, with 11 parameters")
        second.get_by_role("button", name="Derivation and more views").click()
        second.get_by_role("radio", name="3-D").check()
        expect(second.locator(".gm-figure canvas").first).to_be_attached()

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        first.get_by_test_id("board").click()
        expect(first.get_by_text("Run this cell again.")).to_be_visible()
        lab.process.terminate()  # which also ends its kernel
        lab.process.wait(timeout=20)
    assert hosts - {None} == {"127.0.0.1"}
