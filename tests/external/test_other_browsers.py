import pytest

from genmodel.ui.styles import PALETTE
from tests.external.other_browsers import launch_firefox, launch_webkit
from tests.support.table_files import build_csv


# Selenium's own WebKitGTK class passes this deprecated argument.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("launch_browser", [launch_firefox, launch_webkit])
def test_draw_upload_reload_and_open_a_link(launch_browser, server, tmp_path):
    with launch_browser() as board_page:
        board_page.open_url(server.url)
        blue_before = board_page.count_pixels(PALETTE["blue"])
        board_page.spray_points()
        board_page.wait_until(lambda: board_page.point_count > 205)
        link, drawn_count = board_page.get_link(), board_page.point_count
        assert board_page.count_pixels(PALETTE["blue"]) > blue_before + 10 * (drawn_count - 200)

        (tmp_path / "pets.csv").write_text(build_csv())
        board_page.driver.execute_script("document.querySelector('input[type=file]').hidden = false")
        board_page.find_element("input[type=file]").send_keys(str(tmp_path / "pets.csv"))
        board_page.wait_until(lambda: board_page.point_count == 24)
        board_page.driver.refresh()
        board_page.wait_until(lambda: board_page.point_count == 24)
        board_page.open_url(link)
        board_page.wait_until(lambda: board_page.point_count == drawn_count)
