"""A built static site behind a file server. `make test-site` also runs the board's tests against one."""

import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from genmodel.server.browser_support import SITE_MIN_VERSIONS
from genmodel.site.python_runtime import WHEELS
from tests.cli.test_fit import run_genmodel
from tests.external.nginx import create_nginx_server
from tests.support import servers
from tests.support.board_page import BOARD_PATHS
from tests.support.embedding import assert_boards_embed
from tests.support.old_browsers import assert_warns_old_browser, find_warning
from tests.support.servers import ROOT, create_file_server
from tests.support.table_files import build_csv

OFFLINE_MESSAGE = "now works offline"


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    (root / "tables").mkdir()
    (root / "tables" / "Our pets.csv").write_text(build_csv())
    result = run_genmodel("site", root / "course" / "genmodel", "--tables", root / "tables", timeout=300)
    assert result.returncode == 0, result.stderr
    return root / "course" / "genmodel"


def test_site_requests_no_other_host_and_works_offline(create_page, site_directory):
    student, hosts = create_page(), set()
    student.page.context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    with create_file_server(site_directory) as site:
        expect(student.open_url(site.url).click_button("Our pets").count).to_have_text("24")
        expect(student.page.get_by_role("button", name="Upload")).to_have_count(0)
        expect(student.page.get_by_role("status").filter(has_text=OFFLINE_MESSAGE)).to_be_in_viewport(timeout=60_000)
    drawn_count = student.spray_points().wait_for_frame().count.inner_text()
    expect(student.open_url(site.url + "?lang=zh-Hant").count).to_have_text(drawn_count)
    expect(student.open_url(site.url + "w-and-b").status).to_contain_text("在菱形處")
    expect(student.open_url(site.url + "w-and-b/index.html").status).to_contain_text("在菱形處")
    expect(student.open_url(site.url + "index.html?lang=en").count).to_have_text(drawn_count)
    expect(student.page.locator("footer").get_by_text(OFFLINE_MESSAGE)).to_be_visible()
    student.page.goto(site.url + "all-features")
    expect(student.page.get_by_text("need the genmodel app")).to_be_visible()
    assert hosts - {None} == {"127.0.0.1"}


def test_site_starts_on_stock_nginx_and_requests_no_missing_file(create_page, site_directory, tmp_path):
    with create_nginx_server(site_directory, tmp_path) as site:
        student = create_page().open_url(site.url)
        expect(student.count).to_have_text("200")
        expect(find_warning(student.page)).to_be_hidden()
        for title in ("1. Why", "Playground"):
            icon_url = (
                student.navigate_to(title)
                .wait_for_frame()
                .page.evaluate("document.querySelector('link[rel=icon]').href")
            )
            assert student.page.request.get(icon_url).headers["content-type"] == "image/svg+xml"
        assert set(re.findall(r'HTTP/1.1" (\d+)', site.output)) - {"304"} == {"200"}


def test_a_lesson_links_to_the_licences(create_page, site_directory):
    with create_file_server(site_directory) as site:
        page = create_page().page
        page.goto(site.url + "bayes-rule/")
        expect(page.locator("footer")).to_be_in_viewport(ratio=1)
        page.get_by_role("link", name="Licences").click()
        page.wait_for_url("**/licenses.html")
        notices = page.locator("body").inner_text()
    wheel_names = [wheel.partition("==")[0] for wheel in WHEELS]
    components = ["Pyodide", "CPython", "plotly.js", "Source Sans", "STIX Two Math", "penguins.csv", *wheel_names]
    license_texts = ["Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "NumPy Developers", "OPEN FONT"]
    assert [expected for expected in components + license_texts if expected not in notices] == []


def test_an_old_browser_gets_a_warning(create_page, site_directory):
    with create_file_server(site_directory) as site:
        assert_warns_old_browser(create_page().page, site.url, "safari-16.3", SITE_MIN_VERSIONS)


def test_wheel_versions_match_requirements():
    assert set(WHEELS) <= set((ROOT / "requirements.txt").read_text().split())


def test_old_node_version_is_rejected(tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v24.1.0\n")
    (tmp_path / "node").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    assert "Node.js 26 or later, got 24.1.0" in run_genmodel("site", tmp_path / "site", env=environment).stderr


def test_first_frame_and_strokes_paint_before_python_loads(create_page, site_directory):
    student, blocked_routes = create_page(), []
    student.page.context.route("**/packages.zip", lambda route: blocked_routes.append(route))
    with create_file_server(site_directory) as site:
        student.page.goto(site.url)
        expect(student.w).to_have_text("(−3.16, 2.95)")
        expect(student.page.get_by_text("Python is loading.")).to_be_visible()
        expect(student.page.get_by_text(OFFLINE_MESSAGE)).to_be_hidden()
        expect(student.spray_points().w).to_have_count(0)  # the prerendered numbers are now stale
        drawn_count = len(student.stored_document["points"]["x"])
        student.wait_until(lambda: blocked_routes, timeout_seconds=60)
        student.page.context.unroute_all(behavior="ignoreErrors")
        expect(student.count).to_have_text(str(drawn_count), timeout=40_000)
        expect(student.offline_notice).to_be_hidden()


def test_links_open_in_both_app_and_site_and_every_lesson_loads(create_page, site_directory):
    with create_file_server(site_directory) as site, servers.create_app_server("--site", site.url) as server:
        teacher = create_page().open_url(server.url + "given")
        link = teacher.drag_pointer(
            teacher.locate_handle(setting="means.0"), teacher.locate_fraction(0.2, 0.2)
        ).get_link()
        assert link.startswith(f"{site.url}given#v2.")
        student = create_page().open_url(link)
        expect(student.notice).to_be_visible()
        assert student.facts["bayes_error"] == pytest.approx(teacher.facts["bayes_error"])

        app_link = (
            student.navigate_to("Playground").wait_for_frame().spray_points().get_link().replace(site.url, server.url)
        )
        expect(teacher.open_url(app_link).count).to_have_text(student.wait_for_frame().count.inner_text())
        student.navigate_to("1. Why").wait_for_frame()
        for _ in BOARD_PATHS[3:]:
            assert "problem" not in student.open_next_part().facts


def test_boards_embed_from_site(create_page, site_directory):
    with create_file_server(site_directory) as site:
        assert_boards_embed(create_page, site.url)


def test_build_reports_missing_node_and_refuses_foreign_directory(tmp_path):
    assert "Install Node.js" in run_genmodel("site", tmp_path / "new", env=os.environ | {"PATH": ""}).stderr
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / "genmodel-course" / "python").mkdir(parents=True)
    assert "holds other files" in run_genmodel("site", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_rebuild_removes_only_previous_build(tmp_path):
    previous_build = tmp_path / "genmodel-0123456789ab"
    (previous_build / "python").mkdir(parents=True)
    (previous_build / "python" / "packages.zip").touch()
    (tmp_path / "genmodel-course" / "python").mkdir(parents=True)
    assert run_genmodel("site", tmp_path).returncode == 0
    assert not previous_build.exists()
    assert (tmp_path / "genmodel-course" / "python").exists()
