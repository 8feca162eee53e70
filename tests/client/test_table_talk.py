"""Team chat, private messages, pointing, pauses and flags in the window."""

import pygame
import pytest

from tests.support.talk import drained, heard, id_of, talker
from tests.support.window_steps import choose, host, open_people, paste_and_join, say, sees


@pytest.fixture
def sit_down(new_window, dedicated):
    """The window is Ada in seat 1, at the waiting table of some wires."""

    async def create(game, count, fields):
        wires = [await talker(dedicated.server, name) for name in ("Bob", "Cy", "Dee")[: count - 1]]
        return wires, (await wires[0].ok("create", game=game, seats=["me"] + ["open"] * (count - 1), **fields))["table"]

    def sit(game, count, **fields):
        wires, table = dedicated.run(create(game, count, fields))
        ada = new_window("Ada", (1280, 720))
        paste_and_join(ada, f"{dedicated.link}/{table}")
        sees(ada, "You have a seat")
        for wire in wires[1:]:
            dedicated.run(wire.ok("join", table=table))
        return ada, wires, lambda wire, kind, **more: dedicated.run(wire.ok(kind, table=table, **more))

    return sit


def test_a_line_goes_only_to_whom_it_is_meant_for_and_pointing_leaves_a_mark(sit_down, dedicated):
    ada, (bob, cy, dee), ask = sit_down("conquest", 4, options={"teams": [1, 2, 1, 2]})
    ask(bob, "start")
    ada.click("Chat")
    ada.click("Send to")
    ada.click("Team")
    ada.type("plan")
    ada.press(pygame.K_RETURN)
    ada.press(pygame.K_DOWN)
    ada.type("deal")
    ada.press(pygame.K_RETURN)
    ada.press(pygame.K_ESCAPE)
    ask(cy, "say_to_player", player=ada.app.table.player, text="psst")
    sees(ada, "psst")
    ada.wait_for(lambda: len(ada.app.table.chat_state.private_lines) == 3)
    assert all(tag in ada.reads() for tag in ("Team", "To Bob", "Private"))
    ask(bob, "set_terms", terms={"private_messages": False})
    ada.wait_for(lambda: not ada.app.table.snapshot.offers.say_to_player)
    say(ada, "late")
    ada.settle()
    dedicated.run(drained(bob, cy, dee))
    assert [heard(each) + heard(each, "chat") for each in (bob, cy, dee)] == [["deal"], ["psst"], ["plan"]]

    ada.click_at(ada.at("Brazil"), mod=pygame.KMOD_LALT)
    sees(ada, "Ada points the team to Brazil")
    ada.click("Fold away")
    ada.click("Point at a country")
    ada.click("Point for everyone")
    ada.click_at(ada.at("China"))
    sees(ada, "Ada points at China")
    ada.press(pygame.K_n)
    ada.press(pygame.K_g)
    ada.settle()
    dedicated.run(drained(bob, dee))
    seen = [[each.get("team") for each in wire.received if each["type"] == "pointed"] for wire in (bob, dee)]
    assert seen == [[None], [True, None, True]]


def test_picking_a_flag_writing_from_the_list_of_people_pausing_and_giving_time(sit_down, dedicated):
    ada, (bob,), ask = sit_down("cubes", 2, terms={"clock": 300})
    ada.click("Change flag")
    ada.click("Tower")
    ada.wait_for(lambda: ada.app.table.snapshot.seats[1].flag == "tower")
    ask(bob, "start")
    ada.wait_for(lambda: ada.spots("End of game"))
    open_people(ada)
    ada.click("Write to Bob")
    ada.type("hi")
    ada.press(pygame.K_RETURN)
    assert dedicated.run(bob.next("private_chat"))["lines"][0]["to"] == id_of(bob)

    ada.click("Menu")
    ada.click("Give Bob more time (+2:30)")
    ada.wait_for(lambda: ada.app.table.snapshot.clock.left > 300)
    ask(bob, "ask_for_pause")
    sees(ada, "Bob asks for a pause")
    ada.click("Agree")
    sees(ada, "The game is paused")
    ada.click("End the pause")
    ada.wait_for(lambda: ada.app.table.snapshot.pause is None)
    ada.click("Menu")
    ada.click("Ask for a pause")
    sees(ada, "1 player has yet to agree.")


def test_the_menu_of_a_hosted_table_with_a_clock_fits_the_window(new_window):
    ada, bob = new_window(size=(1280, 720)), new_window("Bob")
    paste_and_join(bob, host(ada))
    sees(bob, "You have a seat")
    choose(ada, "No clock", "5 minutes")
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    ada.click("Menu")
    ada.wait_for(lambda: "Ask for a pause" in ada.labels)
    rows = [spot.rect for spot in ada.app.ui.reachable if spot.label and spot.rect]
    assert len(rows) >= 18
    assert ada.app.ui.canvas.rect.inflate(0, -16).contains(rows[0].unionall(rows))
    assert all(row.collidelistall(rows) == [number] and row.height >= 30 for number, row in enumerate(rows))
