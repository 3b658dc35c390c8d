"""Run Caddy on loopback with the Caddyfiles in deploy/."""

import re
import shutil
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.support.servers import ROOT, Server, find_free_port


def create_caddy_server(config_name, port=None, url=None, **env):
    program = shutil.which("caddy")
    assert program, "Caddy is not installed. On Debian, run: apt-get install caddy"
    directory, port = tempfile.mkdtemp(), port or find_free_port()
    config_path = Path(directory, "Caddyfile")
    config_path.write_text(
        (ROOT / "deploy" / config_name).read_text().replace("admin off", "admin off\ndefault_bind 127.0.0.1")
    )
    env |= {"PORT": str(port), "XDG_DATA_HOME": directory, "XDG_CONFIG_HOME": directory}
    server = Server(program, "run", "--config", config_path, "--adapter", "caddyfile", env=env, port=port)
    server.url = url or server.url
    return server


def create_load_balancer(replicas):
    return create_caddy_server("Caddyfile", REPLICAS=" ".join(f"127.0.0.1:{replica.port}" for replica in replicas))


def count_available_replicas(proxy, request_count=20):
    """Count the distinct sticky cookies that `proxy` assigns. It picks an available replica at random."""
    cookies = set()
    for _ in range(request_count):
        with closing(HTTPConnection("127.0.0.1", proxy.port, timeout=30)) as connection:
            connection.request("GET", "/_stcore/health")
            cookies.update(re.findall(r"genmodel_replica=(\w+)", connection.getresponse().getheader("Set-Cookie", "")))
    return len(cookies)


def count_failed_health_checks(proxy, replica):
    return sum("HTTP request failed" in line and f':{replica.port}"' in line for line in proxy.output.splitlines())
