"""A client that would show a table wrongly is told to update, and the others are served as before."""

import pytest

BOTS = ["bot:beginner"]
NEWER = [
    ("teams", ["me", "open", *BOTS * 2], {"teams": [1, 2, 1, 2]}),
    ("eight_seats", ["me", "open", *BOTS * 5], {}),
    *(
        ("house_rules", ["me", "open"], options)
        for options in (
            {"neutrals": 1},
            {"closed": 1},
            {"goal": "share"},
            {"fortify": "unlimited"},
            {"cards": "escalating", "card_cap": 10},
            {"luck": "none"},
        )
    ),
]


@pytest.mark.parametrize(("feature", "seats", "options"), NEWER)
async def test_a_client_without_the_feature_can_neither_create_nor_join(server, feature, seats, options):
    new = await server.player("New", features=[feature, "unheard_of"])
    old = await server.player("Old", features=sorted({"teams", "eight_seats", "house_rules"} - {feature}))
    assert feature in new.welcome["features"]
    table = (await new.ok("create", game="conquest", seats=seats, options=options))["table"]

    refusals = [await old.refused("create", game="conquest", seats=seats, options=options)]
    refusals += [await old.refused("join", table=table, watch=watch) for watch in (False, True)]
    assert {refusal["code"] for refusal in refusals} == {"needs_update"}
    assert "Update it" in refusals[0]["message"]
    assert old.snapshot is None
    await new.ok("join", table=table)
    assert (await new.next("snapshot"))["seats"][1]["control"] == "open"


async def test_a_table_keeps_to_what_those_who_sit_there_can_show(server):
    host, old = await server.player("Host"), await server.player("Olga", features=[])
    table = (await host.ok("create", game="conquest", seats=["me", "open", *BOTS * 4]))["table"]
    await old.ok("join", table=table)
    await host.ok("set_options", table=table, options={"rules": "classic", "luck": "dice", "neutrals": 0})
    for kind, fields in (
        ("set_options", {"options": {"teams": [1, 2, 1, 2, 1, 2]}}),
        ("set_options", {"options": {"luck": "none"}}),
        ("set_seat", {"seat": 6, "kind": "open"}),
    ):
        refusal = await host.refused(kind, table=table, **fields)
        assert (refusal["code"], refusal["args"]["name"]) == ("needs_update", "Olga")
    await old.ok("leave", table=table)
    await host.ok("set_options", table=table, options={"luck": "none"})


async def test_an_older_client_gets_no_replay_and_no_move_of_a_newer_game(server):
    ada, _ = await server.table(["me", "open"], options={"neutrals": 3})
    old = await server.player(token=ada.token, features=[])
    asked = [("act", {"intent": {"type": "resign"}}), ("get_replay", {}), ("get_frame", {"step": 0})]
    assert {(await old.refused(kind, table=ada.table, **fields))["code"] for kind, fields in asked} == {"needs_update"}
