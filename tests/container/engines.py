"""Docker where a daemon responds, and otherwise Buildah and Podman, which need no daemon but do need root."""

from tests.container.base_image import BUILDAH, get_or_build_base_image
from tests.support.programs import find_program, is_successful, run_command
from tests.support.servers import ROOT


class Docker:
    command = ("docker",)
    run_options = ()

    def build_image(self, image):
        run_command(*self.command, "build", "--tag", image, ROOT)


class Podman:
    run_options = (
        "--pull=never",
        # A user-mode network, which publishes ports with no change to the host's firewall.
        "--network=slirp4netns",
        # Podman's defaults exceed the hard limits of a sandboxed host.
        "--ulimit=nofile=4096:4096",
        "--ulimit=nproc=4096:4096",
        # As in Docker, only the requested tmpfs mounts are writable.
        "--read-only-tmpfs=false",
    )

    def __init__(self):
        self.command = (
            "env",
            "DISABLE_HC_SYSTEMD=true",  # no timer on the host, because a test runs the health check
            find_program("podman"),
            "--storage-driver=vfs",
            "--cgroup-manager=cgroupfs",
            "--events-backend=file",
            f"--runtime={find_program('runc')}",  # crun fails on hybrid cgroups
        )

    def build_image(self, image):
        options = "--format=docker", "--pull-never", "--isolation=chroot", f"--from={get_or_build_base_image()}"
        run_command(*BUILDAH, "bud", *options, "--tag", image, ROOT)


def select_engine():
    return Docker() if is_successful("docker", "info") else Podman()
