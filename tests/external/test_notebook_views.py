"""Two views of one notebook board, in real JupyterLab."""

import secrets

from playwright.sync_api import expect

from tests.external.test_jupyterlab import create_jupyterlab_server

CELLS = [
    "from genmodel.notebook import Board\nboard = Board()\nboard",
    "board",
    "import time\ntime.sleep(4)",
    "print('Python has', len(board.points), 'points')",
]


def test_two_views_of_one_board_stay_synchronised(create_page, tmp_path):
    token, student = secrets.token_hex(), create_page(viewport={"width": 1500, "height": 2400})
    page = student.page

    def run_command(command):
        page.evaluate("command => { jupyterapp.commands.execute(command); }", command)

    with create_jupyterlab_server(tmp_path, token, CELLS) as lab:
        page.goto(f"{lab.url}lab/tree/a.ipynb?token={token}")
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=60_000)
        run_command("notebook:run-all-cells")
        expect(student.count).to_have_text(["0", "0"], timeout=30_000)
        student.board.first.click()
        expect(student.count).to_have_text(["4", "4"])
        student.board.last.click()
        expect(student.count).to_have_text(["8", "8"])
        page.get_by_role("radio", name="Separate Σ").last.check()
        expect(page.get_by_role("radio", name="Separate Σ").first).to_be_checked()

        page.get_by_text("import time").click()
        run_command("notebook:run-cell")  # the views must also synchronise while the kernel is busy
        for board in student.board.all():
            board.click()
        expect(student.count).to_have_text(["16", "16"])
        page.get_by_role("button", name="Undo").first.click()
        expect(student.count).to_have_text(["12", "12"])
        page.get_by_role("button", name="Undo").last.click()
        expect(student.count).to_have_text(["8", "8"])

        page.get_by_text("print(").click()
        run_command("notebook:run-cell")
        expect(page.locator(".jp-OutputArea").last).to_contain_text("Python has 8 points")
        lab.process.terminate()  # which also ends its kernel
        lab.process.wait(timeout=20)
