"""Whom a shared server believes, and on which connections it takes a password."""

import ipaddress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt

LOCAL_PROXIES = "127.0.0.1,::1"
Networks = tuple[IPv4Network | IPv6Network, ...]


def parsed_address(text: str) -> IPv4Address | IPv6Address | None:
    """An IP address. A socket for both families spells an IPv4 address as one of IPv6."""
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_loopback(text: str) -> bool:
    """Whether this is an address of the computer itself, which no network carries."""
    address = parsed_address(text)
    return address is not None and address.is_loopback


def proxies_in(text: str) -> Networks:
    """The addresses and networks in a list with commas."""
    try:
        return tuple(ipaddress.ip_network(word.strip(), strict=False) for word in text.split(","))
    except ValueError:
        raise Refusal("bad_proxy", word=excerpt(text)) from None


@dataclass(frozen=True)
class Trust:
    """What the operator has said about the ways to the server."""

    public_url: str | None = None
    proxies: Networks = ()
    whole_network: bool = False
    """Whether passwords may cross the network in the clear."""

    @property
    def safe_url(self) -> str | None:
        """Where a browser finds the server behind TLS, if that is known."""
        url = self.public_url
        return url if url and url.lower().startswith("https:") else None

    def is_proxy(self, peer: str) -> bool:
        """Whether the server believes what this address says about its clients."""
        address = parsed_address(peer)
        return address is not None and any(address in network for network in self.proxies)

    def no_password(self) -> Refusal:
        """What someone is told who wants an account where others could read the password."""
        if self.safe_url:
            return Refusal("password_only_at", url=self.safe_url)
        return Refusal("password_in_the_clear")
