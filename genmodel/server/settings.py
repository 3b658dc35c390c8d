"""The server's settings. They are parsed once, from the command's options and the environment, and then passed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class ServerSettings:
    data_directory: Path  # holds the database of classes
    tables_directory: Path | None  # holds the teacher's tables
    site_url: str  # of the static site that links point to, or ""
    class_address: str | None  # a host or a URL. The container sets it to "", which turns detection off.
    published_port: int | None  # the host's port that forwards to this container
    detected_address: tuple[str, int] | None = None  # the host and port to use if `class_address` is None


def load_settings(
    *,
    data_directory: Path | None = None,
    tables_directory: Path | None = None,
    site_address: str | None = None,
    environment: Mapping[str, str] = os.environ,
) -> ServerSettings:
    """Parse the GENMODEL_* variables in `environment`. Each other argument overrides its variable."""
    data = data_directory or environment.get("GENMODEL_DATA") or platformdirs.user_data_dir("genmodel", appauthor=False)
    tables = tables_directory or environment.get("GENMODEL_TABLES")
    # The compose files set this to GENMODEL_PORT, which may be `IP:PORT`.
    port = environment.get("GENMODEL_PUBLISHED_PORT", "").rpartition(":")[2]
    return ServerSettings(
        data_directory=Path(data),
        tables_directory=Path(tables) if tables else None,
        site_url=normalize_url(site_address or environment.get("GENMODEL_SITE", "")),
        class_address=environment.get("GENMODEL_ADDRESS"),
        published_port=int(port) if port.isdecimal() else None,
    )


def normalize_url(address: str) -> str:
    """Return `address` with a scheme and a trailing slash, or "" if it is blank."""
    address = address.strip().rstrip("/")
    if not address:
        return ""
    return f"{address}/" if "://" in address else f"http://{address}/"
