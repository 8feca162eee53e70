"""What lists and snapshots say of a table's map, rules, places and rating."""

import pytest

from boardroom_protocol.conquest.options import Options
from boardroom_protocol.conquest.presets import describe, fitted_presets


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("size", [20, 42, 150])
def test_each_preset_is_described_as_itself(seats, size):
    for name, (options, needed) in fitted_presets(seats, size).items():
        found = describe(options.in_force, needed or seats, "World")
        assert (found.preset, found.changed) == (name, ())


@pytest.mark.parametrize(
    ("options", "preset", "changed"),
    [
        (Options(rules="classic", teams=(1, 1, 2, 3), fog=True), "teams", ("fog",)),
        (Options(rules="classic", teams=(1, 2, 1, 2), deal="auto", round_limit=15), "teams", ("deal", "round_limit")),
        (Options(rules="classic", neutrals=14), "classic", ("neutrals",)),
        (Options(share=90, card_cap=10), "ksirk", ()),
        (Options(goal="share", share=90), "ksirk", ("goal", "share")),
    ],
)
def test_only_options_that_matter_count_as_changes(options, preset, changed):
    found = describe(options.in_force, 4, "World")
    assert (found.preset, found.changed) == (preset, changed)


async def test_lists_have_the_map_the_rules_the_places_and_ones_own_change_of_rating(serve):
    server = await serve()
    ada, bob = await server.table(["me", "open"], game="conquest", options={"rules": "classic", "fog": True})
    (running,) = (await ada.ok("list_tables"))["tables"]
    title = {"key": "conquest_preset_classic"}
    assert running["description"] == {
        "map": "World",
        "map_option": "world",
        "preset": "classic",
        "title": title,
        "changed": ["fog"],
    }
    assert not running.keys() & {"places", "rating"}
    await bob.ok("act", table=bob.table, intent={"type": "resign"})
    changes = []
    for player in (ada, bob):
        changes.append((await player.ok("get_ratings", game="conquest", table=ada.table))["ratings"]["change"])
        (listed,) = (await player.ok("list_tables", finished=True))["tables"]
        assert (listed["description"], listed["places"], listed["rating"]) == (
            running["description"],
            [1, 2],
            changes[-1],
        )
    assert changes[0]["after"] > changes[0]["before"] > changes[1]["after"]
