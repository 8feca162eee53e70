"""Why a server could not be reached, and what guest and host can do about it."""

import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address

from websockets.exceptions import InvalidStatus

from boardroom_client.net.addresses import OwnAddress, Reach, reach_of
from boardroom_protocol.links import Link
from boardroom_protocol.text import plain

_PROXY_WITHOUT_SERVER = (502, 503, 504)
_ASK_FOR_THE_INTERNET = "ask the host to choose Open my router's port under Invite friends, and send a new link."


def diagnose(link: Link, error: Exception, own: Sequence[OwnAddress]) -> str:
    """The cause, and then one step a line."""
    where = link.address
    match error:
        case socket.gaierror():
            return f"No computer called {link.host} was found. Check the link, and that you are online."
        case ssl.SSLCertVerificationError():
            cause = plain(str(error.verify_message)).rstrip(".")
            steps = (
                "Check your computer's date, and tell the host.\nIf they made it themselves, name it in SSL_CERT_FILE."
            )
            return f"The certificate of {where} cannot be trusted: {cause}.\n{steps}"
        case ssl.SSLError():
            return f"{where} does not offer a secure connection. Try the link with boardroom:// at its start."
        case InvalidStatus() if error.response.status_code in _PROXY_WITHOUT_SERVER:
            return f"The proxy at {where} answers, but the Boardroom server behind it does not. Tell the host."
        case OSError():
            return "\n".join(_without_answer(link, own, is_refused=isinstance(error, ConnectionRefusedError)))
    hint = "" if link.secure else " If it uses TLS, its links begin with boardrooms://."
    return f"What answers at {where} is not a Boardroom server. Check the link, or ask the host for a new one.{hint}"


def _without_answer(link: Link, own: Sequence[OwnAddress], *, is_refused: bool) -> list[str]:
    where, reach = link.address, reach_of(link.host)
    is_neighbour = False
    with suppress(ValueError):
        is_neighbour = any(IPv4Address(link.host) in address.interface.network for address in own)
    stopped = f"No server is running at {where}. Ask the host to open Boardroom and press Resume, then try again."
    firewall = f"Ask the host to let Boardroom, or port {link.port}, through their firewall."
    if reach is Reach.THIS_COMPUTER:
        return [stopped, "This link works only on the host's own computer. A friend needs the one from Copy link."]
    if not own:
        return ["This computer is on no network.", "Connect it to Wi-Fi or a cable, then try again."]
    if is_refused:
        forward = f"If it is running, their router must forward port {link.port} to their computer."
        return [stopped, forward] if reach is Reach.INTERNET else [stopped]
    if reach is Reach.VPN and not any(address.reach is Reach.VPN for address in own):
        return [f"{link.host} is an address inside a VPN, and you are in none.", "Join the host's VPN, then try again."]
    if reach is Reach.NETWORK and not is_neighbour:
        return [
            f"This link works only on the host's own network. They are at {link.host}, and you at {own[0].host}.",
            "Join the same Wi-Fi as the host, or the same VPN.",
            f"Or {_ASK_FOR_THE_INTERNET}",
        ]
    if reach is Reach.INTERNET:
        return [
            f"{where} does not answer. Check that you are online, and that the host's server is running.",
            f"The host's router must forward port {link.port} to their computer. {firewall}",
            "In the host's own home, ask for the link for their network instead.",
        ]
    return [
        f"{where} does not answer, though it should be on your network.",
        f"Check that the host's computer is awake. {firewall}",
        "Guest Wi-Fi often keeps computers apart: try the main one.",
        f"If you are in different homes, {_ASK_FOR_THE_INTERNET}",
    ]
