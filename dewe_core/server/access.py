"""Who may reach a server, and who among them is its owner."""

import ipaddress
import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
TEACHER_PATH = "/teacher/"


@dataclass
class Access:
    """Outside class, the owner is whoever is at this computer.

    In class, it is whoever has followed the teacher's link.
    """

    host: str = LOOPBACK
    port: int = 8501
    class_wanted: bool = False
    open_browser: bool = False
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    students: int = 0
    """How many students' tabs are connected now."""

    @property
    def in_class(self) -> bool:
        """A server that other computers can reach is always in class, asked or not."""
        address = as_ip(self.host)
        return self.class_wanted or not (address.is_loopback if address else self.host == "localhost")

    @property
    def teacher_cookie(self) -> str:
        # Browsers share cookies between the ports of a host.
        return f"dewe-teacher-{self.port}"

    def is_secret(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self.secret.encode())

    def is_owner(self, cookies: Mapping[str, str]) -> bool:
        return not self.in_class or self.is_secret(cookies.get(self.teacher_cookie, ""))

    def owners_link(self) -> str:
        """The owner's link.

        It uses loopback if the server listens there, so that the secret does not cross the network.
        """
        here = self._url(LOOPBACK if self._listens_everywhere else self.host)
        return here + TEACHER_PATH + self.secret if self.in_class else here

    def students_addresses(self) -> list[str]:
        """Read anew from this computer's adapters each time, since a laptop may join a network after the start."""
        return [self._url(host) for host in (_adapter_addresses() if self._listens_everywhere else [self.host])]

    @property
    def _listens_everywhere(self) -> bool:
        address = as_ip(self.host)
        return address is not None and address.is_unspecified

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


access = Access()
"""The access rules of this process's server."""


def as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _adapter_addresses() -> list[str]:
    """This computer's addresses, likeliest first.

    Adapters for containers and virtual machines mostly have their network's first address.
    """
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: address.endswith(".1"))
