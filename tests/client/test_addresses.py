import pytest

from boardroom_client.net.diagnosis import diagnose
from boardroom_protocol.addresses import ranked
from boardroom_protocol.links import Link

AT_HOME = ranked([("wlan0", "192.168.1.5/24")])


def test_the_home_network_comes_before_vpn_virtual_and_self_assigned_addresses():
    adapters = [
        ("lo", "127.0.0.1/8"),
        ("eth1", "169.254.3.3/16"),
        ("docker0", "172.17.0.1/16"),
        ("tun0", "10.8.0.2/24"),
        ("wlan0", "192.168.1.5/24"),
    ]
    assert [(own.host, own.reach.name) for own in ranked(adapters)] == [
        ("192.168.1.5", "NETWORK"),
        ("10.8.0.2", "VPN"),
        ("172.17.0.1", "NETWORK"),
        ("169.254.3.3", "NETWORK"),
    ]


@pytest.mark.parametrize(
    ("host", "own", "error", "advice"),
    [
        ("192.168.7.2", AT_HOME, TimeoutError(), "only on the host's own network. They are at 192.168.7.2, and you at"),
        ("192.168.1.2", AT_HOME, TimeoutError(), "or port 7474, through their firewall"),
        ("192.168.1.2", AT_HOME, ConnectionRefusedError(), "open Boardroom and press Resume"),
        ("192.168.1.2", [], OSError(), "on no network"),
        ("100.70.1.2", AT_HOME, TimeoutError(), "Join the host's VPN"),
        ("games.example.org", AT_HOME, TimeoutError(), "router must forward port 7474"),
        ("127.0.0.1", AT_HOME, ConnectionRefusedError(), "only on the host's own computer"),
    ],
)
def test_a_guest_who_cannot_connect_is_told_the_likely_cause(host, own, error, advice):
    assert advice in diagnose(Link(host, 7474), error, own)
