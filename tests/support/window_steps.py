"""The steps that many tests of the window share."""

import pygame


def paste_and_join(hands, text):
    pygame.scrap.put_text(text)
    hands.press(pygame.K_v, pygame.KMOD_LCTRL)
    hands.press(pygame.K_RETURN)


def host(hands, game=None):
    if game:
        hands.click("Conquest")
        hands.click(game)
    hands.click("Host a game")
    hands.click("Copy link")
    return pygame.scrap.get_text()


def go_home(hands):
    hands.click("Menu")
    hands.click("Save and go home")


def sees(hands, text):
    hands.wait_for(lambda: text in hands.reads())


def choose(hands, now, wanted):
    hands.click(now)
    hands.click(wanted)
    hands.wait_for(lambda: wanted in hands.labels)


def say(hands, text):
    hands.click("Say something…")
    hands.type(text)
    hands.press(pygame.K_RETURN)
    hands.press(pygame.K_ESCAPE)


def open_people(hands):
    hands.click_at(
        hands.wait_for(lambda: [s for s in hands.app.ui.reachable if hands.understand(s.tip) == "Who is here"])[
            0
        ].rect.center
    )
