import json
import secrets

import pytest

from tests.container.compose import format_run_options, load_services
from tests.container.engines import select_engine
from tests.support.programs import is_successful, run_command
from tests.support.servers import Server, find_free_port


class Container(Server):
    """compose.yaml's service, published on loopback. Each `start` makes a new container on the same volume."""

    def __init__(self, engine, name):
        port = find_free_port()
        self.engine, self.name = engine, name
        self.service = load_services("compose.yaml", GENMODEL_PORT=f"127.0.0.1:{port}")["app"]
        options = *engine.run_options, *format_run_options(self.service, volume_name=name)
        super().__init__(*engine.command, "run", "--name", name, *options, name, port=port)

    def inspect(self):
        return json.loads(run_command(*self.engine.command, "container", "inspect", self.name))[0]

    def execute(self, *command):
        return run_command(*self.engine.command, "exec", self.name, *command)

    def stop(self):
        """Send SIGTERM, then SIGKILL after the grace period. Remove the container and return its exit status."""
        run_command(*self.engine.command, "stop", self.name)
        exit_status = self.process.wait()
        self.kill()
        return exit_status

    def kill(self):
        is_successful(*self.engine.command, "rm", "--force", self.name)
        super().kill()


@pytest.fixture(scope="session")
def container():
    engine, name = select_engine(), f"genmodel-test-{secrets.token_hex(4)}"
    engine.build_image(name)
    try:
        with Container(engine, name) as running:
            yield running
            assert "Traceback" not in running.output
    finally:
        is_successful(*engine.command, "volume", "rm", name)
        run_command(*engine.command, "rmi", name)
