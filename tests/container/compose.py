"""Read the compose files through Compose, and translate a service into `docker run` options."""

import json
import os

from tests.support.programs import find_program, is_successful, run_command
from tests.support.servers import ROOT

# `restart` would hide a crash. The others are not options of `run`.
UNTRANSLATED_KEYS = {"build", "networks", "restart"}


def load_services(file_name, **variables):
    """Return the resolved services. `variables` replaces the caller's own GENMODEL_* and STREAMLIT_* variables."""
    command = (
        ["docker", "compose"] if is_successful("docker", "compose", "version") else [find_program("docker-compose")]
    )
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("GENMODEL_", "STREAMLIT_"))
    }
    options = "--env-file", os.devnull, "--file", ROOT / file_name
    output = run_command(*command, *options, "config", "--format", "json", env=environment | variables)
    return json.loads(output)["services"]


def format_run_options(service, volume_name):
    """Return the options for `service`, with `volume_name` as its named volume. An unknown key raises KeyError."""
    formatters = {
        "cap_drop": lambda names: [f"--cap-drop={name}" for name in names],
        "environment": lambda variables: [f"--env={name}={value}" for name, value in variables.items()],
        "init": lambda _: ["--init"],
        "mem_limit": lambda byte_count: [f"--memory={byte_count}"],
        "ports": lambda ports: [f"--publish={port['host_ip']}:{port['published']}:{port['target']}" for port in ports],
        "read_only": lambda _: ["--read-only"],
        "security_opt": lambda options: [f"--security-opt={option}" for option in options],
        "stop_grace_period": lambda duration: [f"--stop-timeout={duration.removesuffix('s')}"],
        "tmpfs": lambda mounts: [f"--tmpfs={mount}" for mount in mounts],
        "volumes": lambda mounts: [_format_volume_option(mount, volume_name) for mount in mounts],
    }
    keys = [key for key, value in service.items() if value and key not in UNTRANSLATED_KEYS]
    return [option for key in keys for option in formatters[key](service[key])]


def _format_volume_option(mount, volume_name):
    source = volume_name if mount["type"] == "volume" else mount["source"]
    modes = ["ro" if mount.get("read_only") else "rw", mount.get("bind", {}).get("selinux")]
    return f"--volume={source}:{mount['target']}:{','.join(filter(None, modes))}"
