from boardroom_client.addresses import ranked


def test_the_home_network_comes_before_virtual_and_self_assigned_addresses():
    adapters = [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.3.3"),
        ("docker0", "172.17.0.1"),
        ("tun0", "10.8.0.2"),
        ("wlan0", "192.168.1.5"),
    ]
    assert ranked(adapters) == ["192.168.1.5", "10.8.0.2", "172.17.0.1", "169.254.3.3"]
