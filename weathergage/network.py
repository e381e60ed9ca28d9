"""The addresses at which other devices on this network can reach the server."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
from django.conf import settings

# Reserved for documentation, so no network has a route to it but the default one.
NOWHERE = ("192.0.2.1", 9)


@dataclass(frozen=True)
class Network:
    """`origins` has the likeliest first, each with its adapter's name. Empty without `--lan`."""

    hosts: tuple[str, ...] = ()
    origins: tuple[tuple[str, str], ...] = ()

    def apply(self) -> None:
        """Answer to these hosts, and put the first origin in invitations unless one was set."""
        settings.ALLOWED_HOSTS.extend(self.hosts)
        if self.origins and not settings.PUBLIC_URL:
            settings.LAN_ORIGINS = dict(self.origins)
            settings.PUBLIC_URL = self.origins[0][0]


def local_network(port: int) -> Network:
    adapters = {
        str(address): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    }
    usual = default_route_address()
    # With no default route: home routers hand out 192.168.x.x, and 172.x.x.x is often virtual.
    addresses = sorted(
        adapters, key=lambda it: (it != usual, not it.startswith("192.168."), it.startswith("172."))
    )
    name = socket.gethostname().lower().removesuffix(".local")
    origins = tuple((f"http://{each}:{port}", adapters[each]) for each in addresses)
    return Network((*addresses, name, f"{name}.local"), origins)


def default_route_address() -> str:
    """Connecting a datagram socket chooses its address, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(NOWHERE)
        return str(probe.getsockname()[0])
    return ""
