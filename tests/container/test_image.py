"""The Dockerfile's image, run with compose.yaml's options."""

import json
import re
import signal

from playwright.sync_api import expect

from tests.support.installation import assert_serves_every_page
from tests.support.servers import ROOT

POKEMON_FILE = ROOT / "genmodel" / "data" / "tables" / "pokemon.csv"
READ_LIMITS = """
import json, os, pathlib
status = dict(line.split(":\\t", 1) for line in open("/proc/self/status").read().splitlines())
memory_files = pathlib.Path("/sys/fs/cgroup/memory.max"), pathlib.Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")
mounts = "/", "/tables", "/tmp", "/srv/classes"
print(json.dumps({
    "is_root": os.getuid() == 0,
    "capabilities": int(status["CapBnd"], 16),
    "no_new_privileges": status["NoNewPrivs"] == "1",
    "writable": [path for path in mounts if not os.statvfs(path).f_flag & os.ST_RDONLY],
    "memory_bytes": next(int(file.read_text()) for file in memory_files if file.exists()),
}))"""


def test_container_limits_are_enforced(container):
    assert json.loads(container.execute("python", "-c", READ_LIMITS)) == {
        "is_root": False,
        "capabilities": 0,
        "no_new_privileges": True,
        "writable": ["/tmp", "/srv/classes"],
        "memory_bytes": int(container.service["mem_limit"]),
    }


def test_the_health_check_passes(container):
    form, *command = container.inspect()["Config"]["Healthcheck"]["Test"]
    assert form == "CMD"
    container.execute(*command)


def test_every_page_is_served(container, create_page):
    assert_serves_every_page(create_page, container)


def test_an_uploaded_file_is_plotted(container, create_page):
    student = create_page().open_url(container.url).upload_file(POKEMON_FILE.read_bytes(), POKEMON_FILE.name)
    row_count = len(POKEMON_FILE.read_bytes().splitlines()) - 1
    expect(student.count).to_have_text(str(row_count))


def test_class_survives_container_replacement(container, create_page):
    teacher_link = re.search(r"http\S+#teacher\.\S+", container.output)[0]
    assert teacher_link.startswith(f"http://localhost:{container.port}/#")
    teacher = create_page().open_url(teacher_link).navigate_to("Teach")
    teacher.page.get_by_label("The new class’s name").fill("Thursday")
    code = teacher.click_button("Start a class").page.get_by_test_id("class-code").inner_text()

    assert container.stop() in (0, 128 + signal.SIGTERM), "The server did not exit within stop_grace_period."
    container.start()
    teacher.page.reload()
    expect(teacher.page.get_by_test_id("class-code")).to_have_text(code)
