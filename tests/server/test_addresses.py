"""Links, sub-paths and proxies' headers, against real servers on loopback."""

import urllib.request

import pytest
from playwright.sync_api import expect

from tests.support.servers import create_app_server


@pytest.fixture(scope="module")
def sub_path_server():
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": "course/genmodel", "GENMODEL_ADDRESS": "http://lab.test/course/genmodel"}
    with create_app_server(env=env, path="/course/genmodel/") as server:
        yield server


def test_the_health_check_is_served_at_the_root_path(sub_path_server):
    with urllib.request.urlopen(f"http://127.0.0.1:{sub_path_server.port}/_stcore/health") as response:
        assert response.read() == b"ok"


def test_a_trailing_slash_redirects_within_the_sub_path(create_page, sub_path_server):
    board_page = create_page().open_url(sub_path_server.url + "bayes-rule/?lang=en")
    expect(board_page.page).to_have_url(sub_path_server.url + "bayes-rule?lang=en")


def test_a_link_created_on_loopback_uses_the_class_url(create_page, sub_path_server):
    assert create_page().open_url(sub_path_server.url).get_link().startswith("http://lab.test/course/genmodel/#v2.")
    hostname_url = sub_path_server.url.replace("127.0.0.1", "classroom.test")
    assert create_page().open_url(hostname_url).get_link().startswith(f"{hostname_url}#v2.")
