import json
import signal

from playwright.sync_api import expect

from tests.support.proxies import (
    count_available_replicas,
    count_failed_health_checks,
    create_caddy_server,
    create_load_balancer,
)
from tests.support.recovery import assert_recovers_from_outage
from tests.support.servers import create_app_server, find_free_port
from tests.support.table_files import build_csv


def assert_upload_and_download(student):
    expect(student.upload_file(build_csv()).count).to_have_text("24")
    assert json.loads(student.click_button("Export").download_file("Model (JSON)"))["counts"] == [12, 12]
    student.click_button("Close")


def wait_for_both_replicas(student, proxy):
    student.wait_until(lambda: count_available_replicas(proxy) == 2, timeout_seconds=30)


def pause_until_unhealthy(student, proxy, replica):
    failure_count = count_failed_health_checks(proxy, replica)
    replica.process.send_signal(signal.SIGSTOP)
    student.wait_until(lambda: count_failed_health_checks(proxy, replica) > failure_count, timeout_seconds=30)


def test_load_balancer_serves_files_and_fails_over(create_page):
    with create_app_server() as first, create_app_server() as second, create_load_balancer([first, second]) as proxy:
        students_by_replica = {}
        for _ in range(20):
            student = create_page().open_url(proxy.url)
            assert_upload_and_download(student)
            student.click_button("Spray")  # an uploaded table opens with the Move tool
            cookie = next(c["value"] for c in student.page.context.cookies() if c["name"] == "genmodel_replica")
            students_by_replica[cookie] = student
            if len(students_by_replica) == 2:
                break
        assert len(students_by_replica) == 2

        def kill_replicas():  # with one replica left, failover would hide the offline notice too soon
            first.kill()
            second.kill()

        assert_recovers_from_outage(student, kill_replicas, second.start)
        first.start()
        for replica in (second, first):  # kill each student's replica at least once
            for board_page in students_by_replica.values():
                board_page.spray_points(release=False)
            replica.kill()
            for board_page in students_by_replica.values():
                board_page.page.mouse.move(*board_page.locate_fraction(0.5, 0.7), steps=4)
                board_page.page.mouse.up()
                expect(board_page.count).to_have_text(str(len(board_page.stored_document["points"]["x"])))
            replica.start()
            wait_for_both_replicas(student, proxy)
        assert_upload_and_download(student.wait_for_rerun())


def test_upload_works_after_replica_is_paused(create_page):
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": "genmodel"}
    with (
        create_app_server(env=env) as first,
        create_app_server(env=env) as second,
        create_load_balancer([first, second]) as proxy,
    ):
        student = create_page().open_url(proxy.url + "genmodel/")
        for replica in (first, second):
            pause_until_unhealthy(student, proxy, replica)
            student.page.evaluate("fetch('_stcore/health')")  # reassigns the sticky cookie
            replica.process.send_signal(signal.SIGCONT)
            assert_upload_and_download(student.click_button("Moons").wait_for_frame())
            wait_for_both_replicas(student, proxy)


def test_app_works_behind_tls_proxy_under_sub_path(create_page, server):
    port = find_free_port()
    url = f"https://localhost:{port}/genmodel/"
    with create_caddy_server("Caddyfile.subpath", port, url, SITE=f"localhost:{port}", APP=f"127.0.0.1:{server.port}"):
        student = (
            create_page(ignore_https_errors=True)
            .open_url(url + "bayes-rule/")
            .navigate_to("Playground")
            .wait_for_frame()
        )
        assert_upload_and_download(student)
        link = student.get_link()
        assert link.startswith(f"{url}#v2.")
        expect(create_page(ignore_https_errors=True).open_url(link).count).to_have_text("24")
