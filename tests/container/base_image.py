"""A substitute for the Dockerfile's base image, built without an image registry."""

import hashlib
import platform
import re
import shutil
import ssl
import sys
import tempfile
from pathlib import Path

from tests.support.programs import find_program, is_successful, run_command
from tests.support.servers import ROOT

BUILDAH = "buildah", "--storage-driver=vfs"
CERTIFICATE_PATH = "/etc/ssl/certs/ca-certificates.crt"


def get_or_build_base_image():
    """Return the name of an image with the base's Debian release, and this machine's Python and CA certificates."""
    python_version, debian_release = re.search(
        r"FROM python:(\S+)-slim-(\w+)", (ROOT / "Dockerfile").read_text()
    ).groups()
    assert platform.python_version().startswith(f"{python_version}."), f"The Dockerfile needs Python {python_version}."
    certificates = Path(ssl.get_default_verify_paths().cafile or CERTIFICATE_PATH).read_bytes()
    environment = [
        "PATH=/usr/local/bin:/usr/sbin:/usr/bin",
        f"PIP_CERT={CERTIFICATE_PATH}",
        *_get_pip_index_variables(),
    ]
    digest = hashlib.sha256(repr((sys.version, certificates, environment)).encode()).hexdigest()
    image = f"localhost/genmodel-test-base:{debian_release}-{digest[:12]}"
    if not is_successful(*BUILDAH, "inspect", "--type=image", image):
        with tempfile.TemporaryDirectory() as directory:
            root = Path(directory, "root")
            _write_root_file_system(root, debian_release, certificates)
            _import_image(root, environment, image)
    return image


def _get_pip_index_variables():
    settings = run_command(sys.executable, "-m", "pip", "config", "list")
    return [f"PIP_INDEX_URL={url}" for url in re.findall(r"\.index-url='(.+)'", settings)[-1:]]


def _get_debian_mirror():
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    options = "--no-release-info", "--format", "$(REPO_URI)", f"Release: {release}"
    return run_command("apt-get", "indextargets", *options).split()[0]


def _write_root_file_system(root, debian_release, certificates):
    run_command(find_program("debootstrap"), "--variant=minbase", debian_release, root, _get_debian_mirror())
    shutil.rmtree(root / "var/cache/apt/archives")
    # The machine's own packages stay out, so that none can hide a missing requirement.
    excluded = shutil.ignore_patterns("site-packages")
    shutil.copytree(sys.base_prefix, root / "usr/local", symlinks=True, ignore=excluded, dirs_exist_ok=True)
    certificate_file = root / CERTIFICATE_PATH.lstrip("/")
    certificate_file.parent.mkdir(parents=True, exist_ok=True)
    certificate_file.write_bytes(certificates)


def _import_image(root, environment, image):
    container = run_command(*BUILDAH, "from", "scratch").strip()
    try:
        run_command(*BUILDAH, "add", container, root, "/")
        run_command(*BUILDAH, "config", *(f"--env={variable}" for variable in environment), container)
        run_command(*BUILDAH, "commit", "--format=docker", container, image)
    finally:
        run_command(*BUILDAH, "rm", container)
