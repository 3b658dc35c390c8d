import urllib.request

import pytest
from playwright.sync_api import expect

from genmodel.server.browser_support import APP_MIN_VERSIONS, SITE_MIN_VERSIONS
from tests.support.old_browsers import (
    MISSING_FEATURE_SCRIPTS,
    REMOVE_RECENT_BUILTINS,
    assert_warns_old_browser,
    find_warning,
)
from tests.support.servers import ROOT
from tests.support.table_files import build_csv


@pytest.mark.parametrize("browser_name", MISSING_FEATURE_SCRIPTS)
def test_an_old_browser_gets_a_warning(create_page, server, browser_name):
    assert_warns_old_browser(create_page().page, server.url + "bayes-rule", browser_name, APP_MIN_VERSIONS)


def test_the_oldest_supported_browser_runs_the_app_with_no_warning(create_page, server):
    student = create_page()
    student.page.add_init_script(REMOVE_RECENT_BUILTINS)
    expect(student.open_url(server.url).spray_points().count).not_to_have_text("200")
    expect(student.upload_file(build_csv()).count).to_have_text("24")
    expect(find_warning(student.page)).to_be_attached()
    expect(find_warning(student.page)).to_be_hidden()


def test_a_revalidated_document_has_the_warning(server):
    with urllib.request.urlopen(server.url) as response:
        headers = {"Accept": "text/html", "Accept-Encoding": "gzip", "If-None-Match": response.headers["ETag"]}
    with urllib.request.urlopen(urllib.request.Request(server.url, headers=headers)) as response:
        document = response.read().decode()
    assert "This browser is too old" in document
    assert document.rstrip().endswith("</html>")


def test_the_manual_states_the_minimum_versions():
    manual = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    assert all(f"| {APP_MIN_VERSIONS[name]} | {version} |" in manual for name, version in SITE_MIN_VERSIONS.items())
