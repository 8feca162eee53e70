"""F6's one exception: the creator gives a guest whose token is gone their own seat back."""

from tests.support.ratings import RESIGN, gain, look, own
from tests.support.saved import checked, export

RULES = {"rules": "classic", "deal": "auto", "map": "spice-islands", "goal": "missions"}


async def without_its_guest(server, seats=("me", "open", "open")):
    ada, bob, *others = await server.table(list(seats), company=True, options=RULES, terms={"grace": None})
    await goes_away(server, ada, bob)
    return ada, bob, *others


async def goes_away(server, host, guest):
    await server.loses(guest)
    await server.skip(30)
    await host.ok("join", table=host.table)
    await host.next("snapshot", lambda now: now["seats"][1]["control"] == "absent")


async def arrives(server, table, token=None):
    wire = await server.player("Bob", token, company=True)
    await wire.ok("join", table=table)
    await wire.until()
    return wire


async def given_back(server, host):
    new = await arrives(server, host.table)
    await new.ok("ask_for_seat", table=host.table, seat=1)
    await host.ok("give_seat", table=host.table, player=new.welcome["player"], seat=1)
    await new.until(lambda now: now["you"] == [1])
    return new


def offered(snapshot):
    return snapshot.get("offers", {}).get("ask_for_own_seat", [])


async def test_f6_the_seat_comes_with_its_secrets_everyone_is_told_and_the_old_token_takes_it_back(server):
    ada, bob, cy = await without_its_guest(server, ("me", "open", "open", "bot:beginner"))
    new = await arrives(server, ada.table)
    assert offered(new.snapshot) == [1]
    watched = new.snapshot["view"]["players"][1]
    give = {"table": ada.table, "player": new.welcome["player"]}
    await new.ok("ask_for_seat", table=ada.table, seat=1)
    refusals = [
        await ada.refused("give_seat", **give),
        await ada.refused("give_seat", **give, seat=3),
        await cy.refused("give_seat", **give, seat=1),
    ]
    assert [each["key"] for each in refusals] == ["not_a_bots_seat", "no_longer_asking", "not_creator"]
    await ada.ok("give_seat", **give, seat=1)
    seated = await new.until(lambda now: now["you"] == [1])
    assert watched.get("mission") is None
    assert seated["view"]["players"][1]["mission"] == bob.snapshot["view"]["players"][1]["mission"]
    assert (seated["seats"][1]["name"], seated["unrated"], seated["returned_seats"]) == ("P1", "seats", [1])
    assert (await cy.next("notice"))["key"] == "seat_given_back"

    old = await arrives(server, ada.table, bob.token)
    assert (old.snapshot["you"], old.snapshot["unrated"]) == ([1], "seats")
    assert (await old.next("notice"))["key"] == "your_seat_was_given"
    assert (await cy.next("notice"))["key"] == "seat_taken_back"
    after = await look(new)
    assert (after["you"], after["view"]["players"][1].get("mission"), offered(after)) == ([], None, [])
    await new.refused("get_history", table=ada.table, seat=1)
    await new.refused("export", table=ada.table)
    assert (await new.refused("ask_for_seat", table=ada.table, seat=3))["key"] == "second_seat"
    await new.ok("forget", table=ada.table)
    assert not (await new.ok("list_tables")).get("tables")


async def test_f6_never_while_its_owner_is_there_and_never_to_someone_with_another_seat(server):
    ada, bob, cy = await without_its_guest(server)
    new = await arrives(server, ada.table)
    asked = [(cy, 1), (ada, 1), (new, 0), (new, 2)]
    keys = [(await wire.refused("ask_for_seat", table=ada.table, seat=seat))["key"] for wire, seat in asked]
    assert keys == ["held_another_seat", "host_cannot_take_seats", "not_a_guests_seat", "owner_is_here"]
    await new.ok("ask_for_seat", table=ada.table, seat=1)
    await ada.next("presence", lambda now: any(each.get("wants") == 1 for each in now["people"]))
    bob = await arrives(server, ada.table, bob.token)
    await ada.next("presence", lambda now: not any(each.get("wants") for each in now["people"]))
    assert (await ada.refused("give_seat", table=ada.table, player=new.welcome["player"], seat=1))[
        "key"
    ] == "owner_is_here"

    await goes_away(server, ada, bob)
    second = await given_back(server, ada)
    await arrives(server, ada.table, bob.token)
    await server.loses(cy)
    await server.skip(30)
    await second.until(lambda now: now["seats"][2]["control"] == "absent")
    assert (offered(await look(new)), offered(second.snapshot)) == ([2], [])
    assert (await second.refused("ask_for_seat", table=ada.table, seat=2))["key"] == "held_another_seat"


async def test_every_earlier_token_can_take_it_back_and_removing_its_holder_cuts_none_off(server):
    ada, bob, _ = await without_its_guest(server)
    second = await given_back(server, ada)
    await goes_away(server, ada, second)
    third = await given_back(server, ada)
    assert 1 not in (await look(ada))["offers"]["replaced_by_bot"]
    await ada.ok("remove_guest", table=ada.table, player=third.welcome["player"])
    assert (await look(ada))["seats"][1]["player"] == second.welcome["player"]
    assert (await arrives(server, ada.table, bob.token)).snapshot["you"] == [1]
    assert (await arrives(server, ada.table, second.token)).snapshot["you"] == []


async def test_the_others_are_rated_as_if_its_owner_had_stayed_and_the_game_is_saved_and_listed(server):
    gains = []
    for is_given_back in (False, True):
        ada, bob, cy = await without_its_guest(server)
        # A win makes the owner stronger than a newcomer.
        owner, loser = await server.player("Bob", bob.token), await server.player("Dee")
        await owner.ok("create", game="conquest", seats=["me", "open"], options=RULES)
        await loser.ok("join", table=(await owner.until())["table"])
        await owner.ok("start", table=owner.table)
        await loser.until()
        await loser.act(RESIGN)
        assert await gain(owner) > 0

        holder = await (given_back(server, ada) if is_given_back else arrives(server, ada.table, bob.token))
        assert "unrated" not in await look(cy) | await look(ada)
        await ada.act(RESIGN)
        await holder.act(RESIGN)
        gains.append((await gain(ada), await gain(cy)))
    assert gains[0] == gains[1]
    assert gains[0][0] < 0 < gains[0][1]
    assert (await own(holder), (await own(owner))["games"]) == (None, 1)
    for wire in (owner, holder):
        assert ada.table in [each["table"] for each in (await wire.ok("list_tables", finished=True))["tables"]]
    assert checked(await export(holder)).is_finished


async def test_the_creator_cannot_win_rating_by_giving_a_rivals_seat_to_a_friend(server):
    for seats in (("me", "open"), ("me", "open", "open")):
        ada, _, *others = await without_its_guest(server, seats)
        friend = await given_back(server, ada)
        for wire in (friend, *others):
            await wire.act(RESIGN)
        # As much as for beating one player, if there was another.
        assert await gain(ada) == (await won_against_one(server) if others else None)


async def won_against_one(server):
    ada, bob = await server.table(["me", "open"], options=RULES)
    await bob.act(RESIGN)
    return await gain(ada)


async def test_it_is_given_and_taken_back_across_nodes(serve, postgres_url):
    one, other = await serve(database=postgres_url), await serve(database=postgres_url)
    ada, bob = await without_its_guest(one, ("me", "open"))
    new = await arrives(other, ada.table)
    await new.ok("ask_for_seat", table=ada.table, seat=1)
    await ada.next("presence", lambda now: any(each.get("wants") == 1 for each in now["people"]))
    await ada.ok("give_seat", table=ada.table, player=new.welcome["player"], seat=1)
    assert (await new.next("notice"))["key"] == "seat_given_back"
    assert new.snapshot["you"] == [1]
    assert (await arrives(one, ada.table, bob.token)).snapshot["you"] == [1]
    await new.until(lambda now: not now["you"])
