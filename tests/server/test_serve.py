"""The server's settings and start-up output. Nothing here opens a socket."""

import io
import socket
from pathlib import Path

import pytest
import segno

from genmodel.server import serve
from genmodel.server.addresses import NetworkAdapter, get_class_url, rank_adapters
from genmodel.server.settings import load_settings

WI_FI = NetworkAdapter("Wi-Fi", "192.168.1.23", "A4-C3-F0-11-22-33")
VIRTUAL_ADAPTERS = [
    NetworkAdapter("VMware Network Adapter VMnet8", "192.168.85.1", "00-50-56-C0-00-08"),
    NetworkAdapter("Ethernet 2", "192.168.56.2", "0A-00-27-00-00-05"),
    NetworkAdapter("campus", "10.8.0.7", ""),
    NetworkAdapter("docker0", "172.17.0.1", "02:42:ac:11:00:01"),
]


def test_options_override_environment_variables():
    environment = {"GENMODEL_DATA": "a", "GENMODEL_TABLES": "b", "GENMODEL_SITE": "c.test"}
    settings = load_settings(environment=environment)
    assert (settings.data_directory, settings.tables_directory) == (Path("a"), Path("b"))
    assert settings.site_url == "http://c.test/"
    settings = load_settings(
        data_directory=Path("x"), tables_directory=Path("y"), site_address="https://z.test/", environment=environment
    )
    assert (settings.data_directory, settings.tables_directory) == (Path("x"), Path("y"))
    assert settings.site_url == "https://z.test/"


def test_empty_variables_take_their_defaults():
    environment = dict.fromkeys(["GENMODEL_DATA", "GENMODEL_TABLES", "GENMODEL_SITE", "GENMODEL_PUBLISHED_PORT"], "")
    assert load_settings(environment=environment) == load_settings(environment={})


def test_the_class_url_uses_the_physical_adapter_and_the_others_are_listed(capsys):
    adapters = rank_adapters([*VIRTUAL_ADAPTERS, WI_FI])
    settings = serve.add_detected_address(load_settings(environment={}), adapters, 8501)
    serve.print_class_url(settings, adapters, 8501)
    url, qr_code, output = "http://192.168.1.23:8501/", io.StringIO(), capsys.readouterr().out
    segno.make(url, micro=False).terminal(qr_code, compact=True)
    assert f"this address: {url}" in output
    assert qr_code.getvalue() in output
    assert all(f"http://{adapter.ip_address}:8501/ ({adapter.name})" in output for adapter in VIRTUAL_ADAPTERS)
    assert get_class_url(settings) == url


@pytest.mark.parametrize(
    ("address", "expected"), [("", "Set GENMODEL_ADDRESS"), ("lab.test:8501", "address: http://lab.test:8501/")]
)
def test_a_configured_address_turns_detection_off(capsys, address, expected):
    settings = serve.add_detected_address(
        load_settings(environment={"GENMODEL_ADDRESS": address}), VIRTUAL_ADAPTERS, 8501
    )
    serve.print_class_url(settings, VIRTUAL_ADAPTERS, 8501)
    output = capsys.readouterr().out
    assert expected in output
    assert not any(adapter.ip_address in output for adapter in VIRTUAL_ADAPTERS)


@pytest.mark.parametrize("published_port", ["9000", "127.0.0.1:9000", "[::1]:9000"])
@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("192.168.1.23", "http://192.168.1.23:9000/"),
        ("lab.test:8080", "http://lab.test:8080/"),
        ("https://lab.test", "https://lab.test/"),
        ("", ""),
    ],
)
def test_a_bare_host_gets_the_published_port(published_port, address, expected):
    settings = load_settings(environment={"GENMODEL_PUBLISHED_PORT": published_port, "GENMODEL_ADDRESS": address})
    assert get_class_url(settings) == expected


def test_the_ipv6_wildcard_is_dual_stack():
    assert serve.get_socket_options("::") == {"family": socket.AF_INET6, "dualstack_ipv6": True}
    assert not serve.get_socket_options("::1")["dualstack_ipv6"]


def test_windows_uses_winloop():
    assert serve.select_event_loop("win32").startswith("winloop:")
    assert serve.select_event_loop("linux") == "auto"
