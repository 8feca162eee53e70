"""The puzzles in the window, by mouse and keys."""

import pygame

from tests.support.puzzles import MISSED_LINE, first_of, play
from tests.support.untranslated import pseudo_windows
from tests.support.window_driver import drop as drop_in_game
from tests.support.window_steps import paste_and_join, sees


def screen(driver):
    return driver.app.navigation.screen


def drop(driver, pile):
    driver.wait_for(lambda: (current := screen(driver).session.current) and current.takes_moves)
    driver.step()
    driver.click(f"{pile} level {screen(driver).view.moves.count(pile) + 1}")


def test_a_newcomer_fails_retries_and_solves_a_puzzle_and_the_next_window_goes_on_from_there(new_window):
    driver, (number, moves, first) = new_window(newcomer=True), first_of(2)
    driver.click("Puzzles")
    sees(driver, "You are White.")
    driver.click(f"Puzzle {number}")
    driver.wait_for(lambda: list(screen(driver).view.moves) == moves)

    wrong = next(pile for pile in screen(driver).view.offers.drop if pile != first)
    drop(driver, wrong)
    sees(driver, f"{wrong} is ")
    driver.wait_for(lambda: len(screen(driver).view.moves) == len(moves) + 2)
    driver.press(pygame.K_COMMA)
    driver.wait_for(lambda: list(screen(driver).view.moves) == [*moves, wrong])
    driver.press(pygame.K_RETURN)
    driver.wait_for(lambda: list(screen(driver).view.moves) == moves)

    drop(driver, first)
    sees(driver, "You have 1 move left.")
    driver.wait_for(lambda: screen(driver).session.current.takes_moves)
    driver.click("Hint")
    driver.click("Show the move")
    drop(driver, driver.wait_for(lambda: screen(driver).session.current.verdict.hint)["pile"])
    sees(driver, "1 of 200 solved")
    assert "Solved!" in driver.reads()

    driver.close()
    driver = new_window(newcomer=True)
    driver.click("Puzzles")
    sees(driver, f"Puzzle {number + 1}")
    assert "1 of 200 solved" in driver.reads()


def test_by_keys_alone_a_wrong_move_is_retried_and_the_solution_is_played_out(new_window):
    driver = new_window()
    driver.click("Puzzles")
    sees(driver, "You are White.")
    number, moves, first = first_of(2)
    driver.click(f"Puzzle {number}")
    driver.wait_for(lambda: list(screen(driver).view.moves) == moves)
    for key in next(pile for pile in screen(driver).view.offers.drop if pile != first):
        driver.press(ord(key))
    driver.press(pygame.K_RETURN)
    sees(driver, "Try again")
    driver.press(pygame.K_RETURN)
    driver.wait_for(lambda: list(screen(driver).view.moves) == moves)
    driver.press(pygame.K_s)
    driver.wait_for(lambda: screen(driver).view.result)
    assert f"White plays {first} and " in driver.reads()
    assert "0 of 200 solved" in driver.reads()
    driver.press(pygame.K_r)
    driver.wait_for(lambda: list(screen(driver).view.moves) == moves)
    driver.press(pygame.K_ESCAPE)
    assert screen(driver) is driver.app.navigation.home


def test_a_win_missed_on_another_server_is_a_puzzle(new_window, dedicated):
    driver = new_window()
    paste_and_join(driver, dedicated.link)
    driver.wait_for(lambda: driver.spots("New Cubes table"))
    (identity,) = driver.app.profile.identities.values()

    async def lose():
        ada, bob = await dedicated.server.player(token=identity.token), await dedicated.server.player("Bob")
        table = (await ada.ok("create", game="cubes", seats=["me", "open"]))["table"]
        await bob.ok("join", table=table)
        await ada.ok("start", table=table)
        await bob.until()
        await play((ada, bob), MISSED_LINE)

    dedicated.run(lose())
    driver.click("Back")
    driver.click("Puzzles")
    driver.click("1 missed win")
    driver.click("Win in 1 · Against Bob")
    driver.wait_for(lambda: len(screen(driver).view.moves) == 6)
    drop(driver, "d1")
    sees(driver, "In your game you played a4, in move 4.")


def test_the_end_of_a_game_leads_to_the_win_missed_in_it_or_else_to_where_one_left_off(new_window, dedicated):
    ada, bob = new_window(size=(1024, 768)), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    for driver, pile in zip((ada, bob) * 4, MISSED_LINE.split(), strict=True):
        drop_in_game(driver, pile)
    ada.click("Puzzles")
    sees(ada, "You are White.")
    assert list(screen(ada).view.moves) == MISSED_LINE.split()[:6]
    bob.click("Puzzles")
    sees(bob, "Win in 1 Puzzle 1")


def test_no_word_of_the_puzzles_bypasses_the_catalogue(new_window):
    with pseudo_windows("Ada", *"abcd") as drawn:
        driver = new_window(size=(1280, 720))
        for label in ("Puzzles", "Hint", "Show the move", "From your games", "Solution", "Try it yourself"):
            driver.click(label)
            driver.wait_for(lambda: (current := screen(driver).session.current) and not current.is_waiting)
    own = ("games/cubes/", "screens/puzzles/")
    assert any(source.startswith(own[1]) for source in drawn.sources.values())
    assert {text: source for text, source in drawn.untranslated.items() if source.startswith(own)} == {}
