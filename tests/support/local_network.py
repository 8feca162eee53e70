"""Two windows and a mock router on a network of their own. Run it inside a new network namespace."""

import socket
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from xml.etree import ElementTree

import pygame

from boardroom_client.app import App
from boardroom_client.profile.profile import Profile
from boardroom_client.window import Window
from tests.support.servers import ServerProcess
from tests.support.two_networks import ip
from tests.support.window_driver import WindowDriver
from tests.support.window_steps import host, sees

HOME, ROUTER = "192.168.78.2", "192.168.78.1"
# Only ever a string in a link: nothing here has a route to it.
PUBLIC = "192.0.0.9"
_SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
_GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
_PORT = {"RemoteHost": "string", "ExternalPort": "ui2", "Protocol": "string"}
_MAPPING = {"InternalPort": "ui2", "InternalClient": "string", "Enabled": "boolean", "PortMappingDescription": "string"}
_ACTIONS = {
    "GetExternalIPAddress": {"ExternalIPAddress": "string"},
    "AddPortMapping": _PORT | _MAPPING | {"LeaseDuration": "ui4"},
    "DeletePortMapping": _PORT,
}


def _device():
    service = (
        f"<service><serviceType>{_SERVICE}</serviceType><serviceId>urn:upnp-org:serviceId:WANIPConn1</serviceId>"
        "<controlURL>/control</controlURL><eventSubURL>/events</eventSubURL><SCPDURL>/service</SCPDURL></service>"
    )
    inner = "<deviceType>urn:schemas-upnp-org:device:WANConnectionDevice:1</deviceType><UDN>uuid:2</UDN>"
    return (
        f'<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceType>{_GATEWAY}</deviceType><UDN>uuid:1</UDN>'
        f"<deviceList><device>{inner}<serviceList>{service}</serviceList></device></deviceList></device></root>"
    )


def _service():
    def action(name, arguments):
        way = "out" if name.startswith("Get") else "in"
        listed = "".join(
            f"<argument><name>New{each}</name><direction>{way}</direction>"
            f"<relatedStateVariable>{each}</relatedStateVariable></argument>"
            for each in arguments
        )
        return f"<action><name>{name}</name><argumentList>{listed}</argumentList></action>"

    variables = "".join(
        f'<stateVariable sendEvents="no"><name>{name}</name><dataType>{kind}</dataType></stateVariable>'
        for name, kind in (_ACTIONS["AddPortMapping"] | _ACTIONS["GetExternalIPAddress"]).items()
    )
    actions = "".join(action(*each) for each in _ACTIONS.items())
    return (
        f'<scpd xmlns="urn:schemas-upnp-org:service-1-0"><actionList>{actions}</actionList>'
        f"<serviceStateTable>{variables}</serviceStateTable></scpd>"
    )


class Router(BaseHTTPRequestHandler):
    """Like many real ones, it grants only permanent leases. Another computer has its first port."""

    outer_address = PUBLIC
    timed_lease_fault = 725
    mappings: dict

    def do_GET(self):
        self._reply(200, _service() if self.path == "/service" else _device())

    def do_POST(self):
        (call,) = ElementTree.fromstring(self.rfile.read(int(self.headers["Content-Length"])))[0]
        name, given = call.tag.rpartition("}")[2], {each.tag[3:]: each.text or "" for each in call}
        fault = 0
        if name == "AddPortMapping":
            is_taken, is_timed = given["ExternalPort"] in self.mappings, given["LeaseDuration"] != "0"
            fault = 718 if is_taken else self.timed_lease_fault if is_timed else 0
            if not fault:
                self.mappings[given["ExternalPort"]] = (
                    given["RemoteHost"],
                    given["InternalClient"],
                    given["InternalPort"],
                )
        elif name == "DeletePortMapping":
            del self.mappings[given["ExternalPort"]]
        result = f"<NewExternalIPAddress>{self.outer_address}</NewExternalIPAddress>" * name.startswith("Get")
        body = f'<u:{name}Response xmlns:u="{_SERVICE}">{result}</u:{name}Response>'
        if fault:
            error = f'<UPnPError xmlns="urn:schemas-upnp-org:control-1-0"><errorCode>{fault}</errorCode></UPnPError>'
            body = f"<s:Fault><faultcode>s:Client</faultcode><detail>{error}</detail></s:Fault>"
        envelope = (
            f'<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>{body}</s:Body></s:Envelope>'
        )
        self._reply(500 if fault else 200, envelope)

    def log_message(self, *_):
        pass

    def _reply(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


def switch_on_router(kind=Router, lost_searches=0):
    web, ssdp = HTTPServer((ROUTER, 0), kind), socket.socket(type=socket.SOCK_DGRAM)
    ssdp.bind(("", 1900))
    ssdp.setsockopt(
        socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton("239.255.255.250") + socket.inet_aton(HOME)
    )
    answer = f"HTTP/1.1 200 OK\r\nST: {_GATEWAY}\r\nUSN: uuid:1::{_GATEWAY}\r\nLOCATION: http://{ROUTER}:{web.server_port}/\r\n\r\n"

    def answer_searches():
        for _ in range(lost_searches):
            ssdp.recv(2048)
        while True:
            ssdp.sendto(answer.encode(), ssdp.recvfrom(2048)[1])

    for work in (web.serve_forever, answer_searches):
        threading.Thread(target=work, daemon=True).start()


def _window(folder, name, all_drivers):
    profile = Profile(folder / name)
    profile.change_settings(name=name)
    return WindowDriver(Window(App(profile, discovers=True), (1280, 720)), all_drivers)


def discovery(folder):
    all_drivers, on_loopback = [], ServerProcess(folder / "loopback", "--name", "Hidden")
    with closing(_window(folder, "Ada", all_drivers)) as ada, closing(_window(folder, "Bob", all_drivers)) as bob:
        host(ada)
        sees(bob, "Ada’s computer No public table")
        ada.click("List in the lobby")
        bob.click("Lobby")
        sees(bob, "Conquest · 3 seats free")
        bob.click("Back")
        sees(bob, "Ada’s computer Conquest · 3 seats free")
        assert len(bob.app.server_finder._discovery.announced) == 1, "A server on loopback does not announce itself."
        on_loopback.kill()

        ada.app.own_server.process.kill()
        ada.close()
        bob.app.server_finder.refresh()
        sees(bob, "Nothing yet")


def router(folder):
    def ask_router():
        ada.click("Friends in other homes?")
        ada.click("Open my router's port…")
        ada.click("Open the port")

    Router.mappings = {"7474": "someone else's"}
    with closing(_window(folder, "Ada", [])) as ada:
        assert host(ada).startswith(f"http://{HOME}:7474/")
        sees(ada, "Only people on this network can join")
        ask_router()
        sees(ada, "No router answered")
        ada.click("OK")

        switch_on_router()
        Router.outer_address = "100.64.3.3"
        ask_router()
        sees(ada, "no public address of its own")
        ada.click("OK")

        Router.outer_address = PUBLIC
        ask_router()
        sees(ada, "Friends anywhere can join")
        ada.click("Copy link")
        assert pygame.scrap.get_text().startswith(f"http://{PUBLIC}:7475/")
        assert Router.mappings == {"7474": "someone else's", "7475": ("", HOME, "7474")}
    assert Router.mappings == {"7474": "someone else's"}


def make_network():
    assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == [], "Not a new namespace."
    ip("link add name lan type veth peer name far")
    ip(f"address add {HOME}/24 dev lan")
    for link in ("lo", "lan", "far"):
        ip(f"link set {link} up")
    # The router's address is served here, without being one of this computer's.
    ip(f"route add local {ROUTER} dev lo")


if __name__ == "__main__":
    make_network()
    {"discovery": discovery, "router": router}[sys.argv[1]](Path(sys.argv[2]))
