"""Master's review of Conquest, through the window."""

import pygame

from boardroom_client.profile.profile import TablePlan
from boardroom_server.bots.conquest import bot
from tests.support.window_driver import play_one_step
from tests.support.window_steps import sees

OPTIONS = {"rules": "classic", "map": "spice-islands", "deal": "auto", "fog": True, "round_limit": 3}


def finish_idly(driver, options=OPTIONS, bots=("bot:beginner",)):
    """The player never attacks, which is a mistake."""
    bot.prepare(["master"])
    driver.app.profile.remember_plan("conquest", TablePlan(("me", *bots), options, pace="instant"))
    driver.click("Play Conquest")

    def idle():
        if "End turn" in driver.labels and driver.app.table.is_settled:
            return driver.click("End turn")
        return not play_one_step(driver) and "Look at the map" in driver.labels

    driver.wait_for(idle, 90)


def review_of(driver):
    playback, _, view = driver.wait_for(
        lambda: driver.app.navigation.replaying and driver.app.navigation.replaying.parts
    )
    return playback, view


def test_from_the_end_screen_to_a_mistake_and_on_to_trying_again(new_window):
    ada = new_window(size=(1280, 720))
    finish_idly(ada)
    ada.click("Review the game")
    playback, view = review_of(ada)
    review = view.review
    ada.wait_for(lambda: review.request.is_done, 60)
    game = review.request.game
    for words in ("CHANCE TO WIN", "Own choices", "COSTLIEST CHOICES", view.scene.say(game.summary)[:20]):
        sees(ada, words)
    ada.click("The graph of the chances")
    assert abs(playback.step - playback.last_step / 2) <= 1

    seat = next(seat for seat, each in enumerate(game.seats) if each.mistakes)
    mistake = game.seats[seat].mistakes[0]
    ada.press(pygame.K_1 + seat)
    ada.click(view.scene.say(mistake.text))
    sees(ada, "Master’s turn")
    ada.wait_for(lambda: all(board.land.is_sharp for board in review.comparison.boards))
    assert (playback.step, view.scene.view.seat, playback.viewpoint.is_open) == (mistake.step - 1, seat, False)
    for scene, turn in zip(review.comparison.scenes, (mistake.played, mistake.master), strict=True):
        assert all((scene.view.owners[c], scene.view.armies[c]) == (owner, n) for c, owner, n in turn.changes)
    before = view.scene.view
    ada.press(pygame.K_ESCAPE)
    assert (review.chosen, playback.viewpoint.is_open) == (None, True)

    ada.click("Mistake 1")
    finished = ada.app.table
    ada.click("Try again from here")
    ada.wait_for(lambda: ada.app.table is not finished and ada.game and ada.game.scene.view.result is None)
    assert (ada.view.seat, ada.view.armies, ada.app.table.snapshot.unrated) == (seat, before.armies, "played_on")


def test_the_history_leads_to_the_review_and_leaving_it_asks_no_further(new_window):
    ada = new_window()
    finish_idly(ada)
    ada.click("Home")
    ada.click("History")
    ada.click("Review")
    playback, view = review_of(ada)
    request = view.review.request
    sees(ada, "CHANCE TO WIN")
    ada.click("Plain replay")
    ada.press(pygame.K_HOME)
    ada.wait_for(lambda: playback.is_settled)
    stopped = request.game
    ada.press(pygame.K_END)
    ada.wait_for(lambda: playback.is_settled)
    assert (view.review, request.game) == (None, stopped)
    ada.click("Review the game")
    ada.wait_for(lambda: view.review.request.is_done, 60)
    assert view.review.request.game.progress == 1
