"""The commands' help, as a terminal of 80 columns shows it."""

import pytest
from typer.testing import CliRunner

from boardroom_client import cli as window
from boardroom_client.scripting import bot_command
from boardroom_server.cli import main as server


@pytest.mark.parametrize(
    ("command", "words", "expected"),
    [
        (server, [], "move-to"),
        (server, ["map"], "generate"),
        (server, ["serve"], "BOARDROOM_TRUSTED_PROXIES"),
        (server, ["map", "add"], "--json"),
        (window, [], "--version"),
        (bot_command, [], "BOARDROOM_PASSWORD"),
    ],
)
def test_nothing_is_cut_short_and_no_switch_asks_for_a_value(command, words, expected):
    shown = CliRunner().invoke(command._app, [*words, "--help"], terminal_width=78, env={"COLUMNS": "80"}).output
    assert expected in shown
    assert "<bool>" not in shown
    assert [line for line in shown.splitlines() if line.endswith("...") and not line.startswith("Usage")] == []


@pytest.mark.parametrize("command", ["boardroom-server", "boardroom-server tables", "boardroom-server map list"])
def test_a_wrong_flag_points_to_the_help_that_lists_the_right_ones(command, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [*command.split(), "--wrong"])
    monkeypatch.setattr("os.umask", lambda mask: mask)
    with pytest.raises(SystemExit) as ended:
        server.main()
    assert ended.value.code == 2
    assert capsys.readouterr().err.endswith(f". See {command} --help.\n")
