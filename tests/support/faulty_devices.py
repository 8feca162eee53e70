"""Routers and announcers with the flaws of real ones. Run it inside a new network namespace."""

import asyncio
import socket
import struct
import sys

from boardroom_client.hosting import upnp
from boardroom_client.net.discovery import Discovery
from boardroom_protocol.addresses import own_addresses
from boardroom_protocol.links import SERVICE_TYPE, Link
from tests.support import local_network
from tests.support.local_network import HOME, PUBLIC, ROUTER, Router, make_network

_WAN, _OTHER = "WANIPConnection", "Layer3Forwarding"
_FAULT = (
    '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><s:Fault><faultcode>s:Client</faultcode>'
    '<detail><UPnPError xmlns="urn:schemas-upnp-org:control-1-0"><errorCode>{}</errorCode></UPnPError></detail>'
    "</s:Fault></s:Body></s:Envelope>"
)


class OddRouter(Router):
    """`services` has the kind and the flaw of each. The flaw is also its path."""

    services = ()

    def do_GET(self):
        flaw = self.path[1:]
        if not flaw:
            listed = "".join(
                f"<service><serviceType>urn:schemas-upnp-org:service:{kind}:1</serviceType><serviceId>{n}</serviceId>"
                f"<controlURL>/{path}</controlURL><eventSubURL>/</eventSubURL><SCPDURL>/{path}</SCPDURL></service>"
                for n, (kind, path) in enumerate(self.services)
            )
            device = f"<iconList><icon><width/></icon></iconList><serviceList>{listed}</serviceList>"
            self._reply(200, f'<root xmlns="urn:schemas-upnp-org:device-1-0"><device>{device}</device></root>')
        elif flaw == "missing":
            self._reply(404, "")
        elif flaw != "hangs-up":
            self._reply(200, local_network._service().replace("ui2", "odd" if flaw == "garbled" else "ui2"))

    def do_POST(self):
        flaw, is_mapping = self.path[1:], "AddPortMapping" in self.headers["SOAPAction"]
        self.outer_address = {"idle": "", "inner": "10.0.0.2"}.get(flaw, PUBLIC)
        self.timed_lease_fault = int(flaw) if flaw.isdigit() else 725
        if flaw == "faulting" or (flaw == "forbidding" and is_mapping):
            self.rfile.read(int(self.headers["Content-Length"]))
            self._reply(500, _FAULT.format(606 if is_mapping else 501))
        else:
            super().do_POST()


async def _outcome(*services):
    OddRouter.services, OddRouter.mappings = services, {}
    try:
        opened = await upnp.open_port(7474, own_addresses())
    except upnp.RouterRefused as refusal:
        assert OddRouter.mappings == {}
        return str(refusal)
    assert (opened.host, OddRouter.mappings) == (PUBLIC, {"7474": ("", HOME, "7474")})
    await opened.close()
    assert OddRouter.mappings == {}
    return "open"


async def faulting_services():
    local_network.switch_on_router(OddRouter)
    upnp._SEARCH_PAUSES = (0.3,)
    assert await _outcome(*((_WAN, flaw) for flaw in ("faulting", "idle", "inner", "forbidding", "sound"))) == "open"
    assert await _outcome((_WAN, "402")) == await _outcome((_WAN, "501")) == "open"
    assert "UPnP error 606" in await _outcome((_WAN, "faulting"), (_WAN, "inner"), (_WAN, "forbidding"))
    assert "no public address" in await _outcome((_WAN, "faulting"), (_WAN, "inner"))
    assert "UPnP error 501" in await _outcome((_WAN, "idle"), (_WAN, "faulting"))


async def bad_descriptions():
    local_network.switch_on_router(OddRouter)
    upnp._SEARCH_PAUSES = (0.3,)
    flawed = [(kind, flaw) for kind in (_OTHER, _WAN) for flaw in ("missing", "hangs-up", "garbled")]
    assert await _outcome(*flawed, (_WAN, "sound")) == "open"


async def lost_searches():
    local_network.switch_on_router(OddRouter, lost_searches=2)
    assert await _outcome((_WAN, "sound")) == "open"


def _announcement(label, port):
    """Written byte by byte, since zeroconf refuses to send such names."""

    def name(*labels):
        return b"".join(bytes([len(each)]) + each for each in labels) + b"\0"

    def record(owner, kind, data):
        return owner + struct.pack("!HHIH", kind, 1, 120, len(data)) + data

    service = SERVICE_TYPE.rstrip(".").encode().split(b".")
    instance, host = name(label, *service), name(b"host%d" % port, b"local")
    records = [
        record(name(*service), 12, instance),
        record(instance, 33, struct.pack("!HHH", 0, 0, port) + host),
        record(instance, 16, b"\5tls=0"),
        record(host, 1, socket.inet_aton(ROUTER)),
    ]
    return struct.pack("!6H", 0, 0x8400, 0, len(records), 0, 0) + b"".join(records)


async def bad_names():
    failures = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: failures.append(context))
    discovery = Discovery(lambda: None)
    running = asyncio.create_task(discovery.run())
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(HOME))
        async with asyncio.timeout(20):
            # The first shows that it listens, and the last that it still does.
            for labels in ([b"first"], [b"bell\7", b"nul\0", b"del\x7f", b"\xff" * 63, b"a." * 31, b"last"]):
                while f"{labels[-1].decode()}.{SERVICE_TYPE}" not in discovery.announced:
                    assert not running.done(), running.exception()
                    for port, label in enumerate(labels, 7000):
                        sender.sendto(_announcement(label, port), ("224.0.0.251", 5353))
                    await asyncio.sleep(0.1)
    assert discovery.announced[f"last.{SERVICE_TYPE}"] == [Link(ROUTER, 7005)]
    await asyncio.sleep(1.5)  # Its next question repeats the names that it has heard.
    assert (running.done(), failures) == (False, []), failures


if __name__ == "__main__":
    make_network()
    asyncio.run(globals()[sys.argv[1]]())
