"""One's record in the window's History."""

from datetime import datetime

import pytest

from boardroom_client.screens.history.time_axis import ticks
from boardroom_protocol.player_record import RatingPoint
from boardroom_server.ratings import player_record
from tests.support.window_steps import sees


def open_record(driver):
    """At once, without waiting for the servers to list their games."""
    for label in ("Menu", "Go home", "History", "My record"):
        driver.click(label)


def graph_of(driver):
    return driver.wait_for(
        lambda: [spot.rect for spot in driver.app.ui.reachable if spot.label == "The graph of your rating"]
    )[0]


def test_the_record_opens_on_the_server_of_the_last_game_and_reads_out_its_graph(new_window, dedicated):
    ada, bob = new_window(size=(1280, 720)), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    bob.click("End of game")
    bob.click("Resign")
    sees(ada, "Your rating: 1260")
    open_record(ada)
    sees(ada, "Cubes 1 rated game, with a high of 1260 ? 1260")
    assert "Beginner 0 0 0 Advanced 0 0 0 Master 0 0 0 People 1 0 0" in ada.reads()
    assert "Conquest No rating yet" in ada.reads()

    graph = graph_of(ada)
    for x, words in ((graph.left + 20, "1200 at the start"), (graph.right - 20, "1260 after 1 game")):
        ada.move((x, graph.centery))
        sees(ada, words)
    ada.click("On Games club")
    ada.click("On this computer")
    sees(ada, "Cubes No rating yet")


def test_games_stand_at_their_dates_and_the_start_is_no_high(new_window, dedicated, monkeypatch):
    games = ((1, 1200), (1, 1150), (2, 1100), (3, 1170), (29, 1120))
    points = [RatingPoint(n, datetime(2024, 3, day, 12).timestamp(), rating) for n, (day, rating) in enumerate(games)]
    monkeypatch.setattr(player_record, "thinned", lambda _: tuple(points))
    ada, bob = new_window(size=(1280, 720)), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    bob.click("End of game")
    bob.click("Resign")
    sees(ada, "Your rating: 1260")
    open_record(ada)
    sees(ada, "4 rated games, with a high of 1170")
    assert "8 Mar 15 Mar 22 Mar 29 Mar" in ada.reads()
    graph = graph_of(ada)
    # Evenly spaced, the first game would be a quarter of the way along.
    ada.move((graph.left + graph.width // 4, graph.top + graph.height // 3))
    sees(ada, "1170 after 3 games 3 Mar 2024")


@pytest.mark.parametrize(
    ("begin", "end", "labels"),
    [
        ("2024-03-01 19:07", "2024-03-01 20:40", ["19:30", "20:00", "20:30"]),
        ("2024-03-01 17:00", "2024-03-02 09:00", ["18:00", "2 Mar", "06:00"]),
        ("2024-11-20 12:00", "2025-03-02 12:00", ["Dec 2024", "Jan 2025", "Feb 2025", "Mar 2025"]),
        ("2021-06-01 12:00", "2024-03-02 12:00", ["2022", "2023", "2024"]),
    ],
)
def test_the_axis_has_round_times(begin, end, labels):
    span = (datetime.fromisoformat(each).timestamp() for each in (begin, end))
    assert [label for _, label in ticks(*span, 4)] == labels
