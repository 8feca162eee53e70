import pytest

from boardroom_protocol.links import BadLink, Link, parse_link

LINK = Link("192.168.1.5", 7474, "abc123", "s1")


@pytest.mark.parametrize(
    "link", [LINK, Link("::1", 9, "t"), Link("games.example", 443, "t", "s", secure=True), Link("h", 1, server="s")]
)
def test_a_link_reads_back(link):
    assert parse_link(str(link)) == link


@pytest.mark.parametrize("form", ["  {}\r\n", "Join me: {}.", "<{}>", "({})", '"{}"', "{}&utm=1", "“{}”\nsee you"])
def test_a_link_is_found_in_what_people_paste(form):
    assert parse_link(form.format(LINK)) == LINK


def test_a_link_may_leave_out_the_port_and_capitalise_the_scheme():
    assert parse_link("Boardroom://h/t").url == "ws://h:7474"
    assert parse_link("boardrooms://h/t").url == "wss://h:443"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/an/article#top", "look like http://"),
        ("boardroom://", "no proper address"),
        ("boardroom://a..b/t", "no proper address"),
        ("boardroom://h:99999/t", "port"),
        ("boardroom://[::1/t", "damaged"),
        ("boardroom://h/a/b", '"a/b"'),
    ],
)
def test_a_wrong_link_says_what_is_wrong_and_what_to_do(text, cause):
    with pytest.raises(BadLink) as mistake:
        parse_link(text)
    assert cause in str(mistake.value)
    assert "Copy link" in str(mistake.value)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Play with me: http://192.168.1.20:7474/#ab12.", Link("192.168.1.20", 7474, "ab12")),
        ("(HTTPS://Games.Example.org#ab12)", Link("games.example.org", 443, "ab12", secure=True)),
        ("https://example.org/rules and https://example.org and http://[::1]/?from=chat#ab12", Link("::1", 80, "ab12")),
        ("Our lobby is at http://club.local:7474.", Link("club.local", 7474)),
        ("Our lobby is at http://club.local:7474/, come in", Link("club.local", 7474)),
        ("https://example.org:8443/#move=ABCDE-12345", Link("example.org", 8443, secure=True, move_code="ABCDE-12345")),
    ],
)
def test_a_link_for_a_browser_is_found_and_written(text, link):
    assert parse_link(text) == link == parse_link(link.web)
