"""The network addresses at which students can reach this computer."""

import re
import socket
from collections.abc import Iterable
from typing import NamedTuple

import psutil
import streamlit as st

from genmodel.server.settings import ServerSettings, normalize_url

VIRTUAL_NAME_PREFIXES = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vboxnet", "virtualbox"),
    *("utun", "tun", "tap", "wg", "wireguard", "tailscale", "zt", "zerotier", "ppp"),
)
# VMware, VirtualBox and Hyper-V. Windows gives their adapters generic names, such as "Ethernet 2".
VIRTUAL_MAC_PREFIXES = ("00:50:56:c0", "0a:00:27", "00:15:5d")


class NetworkAdapter(NamedTuple):
    name: str
    ip_address: str
    mac_address: str  # empty for a tunnel

    @property
    def is_virtual(self) -> bool:
        return (
            self.name.lower().startswith(VIRTUAL_NAME_PREFIXES)
            or self.mac_address.lower().replace("-", ":").startswith(VIRTUAL_MAC_PREFIXES)
            or not self.mac_address
        )

    @property
    def is_gateway(self) -> bool:
        return self.ip_address.endswith(".1")


def list_adapters() -> list[NetworkAdapter]:
    """Return the active IPv4 adapters, without loopback and link-local addresses."""
    adapters, stats = [], psutil.net_if_stats()
    for name, entries in psutil.net_if_addrs().items():
        mac_address = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        if name in stats and stats[name].isup:
            ip_addresses = [entry.address for entry in entries if entry.family == socket.AF_INET]
            adapters += [NetworkAdapter(name, ip_address, mac_address) for ip_address in ip_addresses]
    return [adapter for adapter in adapters if not adapter.ip_address.startswith(("127.", "169.254."))]


def rank_adapters(adapters: Iterable[NetworkAdapter]) -> list[NetworkAdapter]:
    """Sort `adapters` so that the one that students can most probably reach is first."""
    return sorted(adapters, key=lambda adapter: (adapter.is_virtual, adapter.is_gateway))


def get_base_path() -> str:
    """Return the sub-path, such as "/genmodel", or "". Call it only after `st.App` has located config.toml."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def format_url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{get_base_path()}/"


def get_class_url(settings: ServerSettings) -> str:
    """Return the URL that students open, or "" on loopback and in a container without GENMODEL_ADDRESS."""
    if settings.class_address is None:
        return format_url(*settings.detected_address) if settings.detected_address else ""
    address = settings.class_address.strip()
    if settings.published_port and re.fullmatch(r"[\w.-]+", address):  # no scheme, port or path
        return format_url(address, settings.published_port)
    return normalize_url(address)
