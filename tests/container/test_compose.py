import pytest

from tests.container.compose import load_services
from tests.support.servers import ROOT

APP_COUNTS = {"compose.yaml": 1, "compose.hall.yaml": 3}


@pytest.mark.parametrize(("file_name", "app_count"), APP_COUNTS.items())
def test_every_app_receives_published_port(file_name, app_count):
    services = load_services(file_name, GENMODEL_PORT="9000").values()
    apps = [service for service in services if "build" in service]
    assert [app["build"]["context"] for app in apps] == [str(ROOT)] * app_count
    assert {app["environment"]["GENMODEL_PUBLISHED_PORT"] for app in apps} == {"9000"}
    assert [port["published"] for service in services for port in service.get("ports", [])] == ["9000"]


@pytest.mark.parametrize("file_name", APP_COUNTS)
def test_bind_mounts_are_read_only_and_labelled_for_selinux(file_name):
    for service in load_services(file_name).values():
        (mount,) = (mount for mount in service["volumes"] if mount["type"] == "bind")
        assert (service["read_only"], mount["read_only"], mount["bind"]["selinux"]) == (True, True, "z")
        assert (ROOT / mount["source"]).exists()
