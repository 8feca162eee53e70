"""What the server says of Cubes by key: refusals, the status line, the log and the review."""

from boardroom_protocol.words import Text, in_english
from tests.support.cubes import DRAW


def said(line):
    return in_english(Text(line["key"], line.get("args", {})), "unreadable")


def status(snapshot):
    line = snapshot["status_line"]
    return [said(each) for each in (line, line.get("hint")) if each]


async def drop(wire, piles):
    for pile in piles.split():
        await wire.act({"type": "drop", "pile": pile}, seat=wire.snapshot["seat"])


async def test_each_illegal_move_has_its_own_key(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    keys = [(await ada.refused("act", table=ada.table, seat=0, intent={"type": "take_back"}))["key"]]
    await drop(ada, "a1 a1 a1 a1 b1 c1")
    for intent in (
        {"type": "drop", "pile": "e5"},
        {"type": "drop", "pile": "a1"},
        {"type": "drop", "pile": "b1", "level": 1},
        {"type": "drop", "pile": "b1", "level": 3},
        {"type": "change_sides"},
        {"type": "set_strength", "level": "master"},
    ):
        refusal = await ada.refused("act", table=ada.table, seat=0, intent=intent)
        assert (refusal["code"], said(refusal)) == ("illegal_move", refusal["message"])
        keys.append(refusal["key"])
    assert len(set(keys)) == 7


async def test_each_player_reads_their_own_status_line_and_log(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for wire, intent in (
        (ada, {"type": "drop", "pile": "a1"}),
        (bob, {"type": "drop", "pile": "a1"}),
        (ada, {"type": "take_back"}),
        (bob, {"type": "consent", "agree": False}),
        (ada, {"type": "take_back"}),
        (bob, {"type": "consent", "agree": True}),
    ):
        seq = (await wire.act(intent))["seq"]
        for each in (ada, bob):
            await each.until(lambda now, seq=seq: now["seq"] >= seq)
    assert (status(ada.snapshot), status(bob.snapshot)) == (["Your move"], ["Waiting for P0"])
    end = await bob.act({"type": "resign"})
    assert status(end) == ["P0 wins", "You resigned."]
    assert end["view"]["result"] == end["events"][0] | {"winners": [0]}
    records = (await ada.ok("get_history", table=ada.table))["history"]["records"]
    assert [said(line) for record in records for line in record["log"]] == [
        "The game begins.",
        "You played a1, level 1.",
        "P1 played a1, level 2.",
        *("You have asked to take back.", "P1 does not allow the take-back."),
        *("You have asked to take back.", "2 cubes were taken back."),
        *("You win!", "P1 resigned."),
    ]
    assert status((await ada.ok("get_frame", table=ada.table, step=2))["frame"]) == ["P1 played a1", "level 2"]


async def test_a_draw_says_so_in_the_view_and_not_in_the_event(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    await drop(ada, DRAW)
    event = {"type": "ended", "winner": None, "reason": "full_board"}
    assert ada.snapshot["events"][-1] == event
    assert ada.snapshot["view"]["result"] == event | {"winners": [0, 1], "draw": True}
    assert status(ada.snapshot) == ["A draw", "The board is full, with no line."]


async def test_a_review_names_its_next_step_skips_what_was_taken_back_and_ends_in_a_verdict(server):
    async def review(step):
        while (answer := await ada.ask("get_review", table=ada.table, step=step)).get("code") == "unavailable":
            pass
        return answer["review"]["game"]

    (ada,) = await server.table(["me", "me"], game="cubes")
    await drop(ada, "a1 d4 a1 d4 a1 b2")
    await ada.act({"type": "take_back"}, seat=1)
    await drop(ada, "a4 a1")
    game = await review(2)
    assert game == {"next_step": 9}
    while "next_step" in game:
        assert "verdict" not in game
        game = await review(game["next_step"])
    assert [each["step"] for each in game["positions"]] == [0, 1, 2, 3, 4, 7, 8, 9]
    assert said(game["verdict"]) == "Red’s a4 in move 3 did not block the line up pile a1."
    assert (game["verdict"]["cubes"], game["verdict"]["proved"]) == (5, True)
    summary = (await ada.ok("get_replay", table=ada.table))["replay"]["summary"]
    assert summary == {"moves": game["moves"], "steps": [0, 1, 2, 3, 4, 5, 8, 9]}
    assert await review(9) == game
