"""Why a server could not be reached, and what guest and host can do about it."""

import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address

from python_socks import ProxyConnectionError
from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError

from boardroom_protocol.addresses import OwnAddress, Reach, reach_of
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import Link
from boardroom_protocol.text import plain
from boardroom_protocol.words import _

_PROXY_WITHOUT_SERVER = (502, 503, 504)


def diagnose(link: Link, error: Exception, own: Sequence[OwnAddress]) -> str:
    """The cause, and then one step a line."""
    address = link.address
    match error:
        case socket.gaierror():
            return _("No computer called {host} was found. Check the link, and that you are online.", host=link.host)
        case ssl.SSLCertVerificationError():
            cause = plain(str(getattr(error, "verify_message", error))).rstrip(".")
            lines = (
                _("The certificate of {address} cannot be trusted: {cause}.", address=address, cause=cause),
                _("Check your computer's date, and tell the host."),
                _("If they made it themselves, name it in {variable}.", variable="SSL_CERT_FILE"),
            )
            return "\n".join(lines)
        case ssl.SSLError():
            return _(
                "{address} does not offer a secure connection. Try the link with http:// at its start.",
                address=address,
            )
        case ProxyError() | InvalidProxy() | ProxyConnectionError():
            return _(
                "This computer's proxy did not connect to {address}. Check the system's proxy settings, and the link.",
                address=address,
            )
        case InvalidStatus() if error.response.status_code in _PROXY_WITHOUT_SERVER:
            return _(
                "The proxy at {address} answers, but the Boardroom server behind it does not. Tell the host.",
                address=address,
            )
        case OSError():
            return "\n".join(_without_answer(link, own, is_refused=isinstance(error, ConnectionRefusedError)))
    text = _(
        "What answers at {address} is not a Boardroom server. Check the link, or ask the host for a new one.",
        address=address,
    )
    return text if link.secure else sentences(text, _("If it uses TLS, its links begin with https://."))


def _without_answer(link: Link, own: Sequence[OwnAddress], *, is_refused: bool) -> list[str]:
    address, reach = link.address, reach_of(link.host)
    is_neighbour = False
    with suppress(ValueError):
        is_neighbour = any(IPv4Address(link.host) in address.interface.network for address in own)
    stopped = _(
        "No server is running at {address}. Ask the host to open Boardroom and press Resume, then try again.",
        address=address,
    )
    firewall = _("Ask the host to let Boardroom, or port {port}, through their firewall.", port=link.port)
    if reach is Reach.THIS_COMPUTER:
        return [stopped, _("This link works only on the host's own computer. A friend needs the one from Copy link.")]
    if not own:
        return [_("This computer is on no network."), _("Connect it to Wi-Fi or a cable, then try again.")]
    if is_refused:
        forward = _("If it is running, their router must forward port {port} to their computer.", port=link.port)
        return [stopped, forward] if reach is Reach.INTERNET else [stopped]
    if reach is Reach.VPN and not any(address.reach is Reach.VPN for address in own):
        return [
            _("{host} is an address inside a VPN, and you are in none.", host=link.host),
            _("Join the host's VPN, then try again."),
        ]
    if reach is Reach.NETWORK and not is_neighbour:
        own_host = own[0].host
        return [
            _(
                "This link works only on the host's own network. They are at {host}, and you at {own_host}.",
                host=link.host,
                own_host=own_host,
            ),
            _("Join the same Wi-Fi as the host, or the same VPN."),
            _("Or ask the host to choose Open my router's port under Invite friends, and send a new link."),
        ]
    if reach is Reach.INTERNET:
        return [
            _(
                "{address} does not answer. Check that you are online, and that the host's server is running.",
                address=address,
            ),
            sentences(_("The host's router must forward port {port} to their computer.", port=link.port), firewall),
            _("In the host's own home, ask for the link for their network instead."),
        ]
    return [
        _("{address} does not answer, though it should be on your network.", address=address),
        sentences(
            _(
                "Check that the host's computer is awake.",
            ),
            firewall,
        ),
        _("Guest Wi-Fi often keeps computers apart: try the main one."),
        _(
            "If you are in different homes, ask the host to choose Open my router's port under Invite friends, "
            "and send a new link."
        ),
    ]
