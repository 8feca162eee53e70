"""The steps that many tests of the window share."""

import pygame


def paste_and_join(driver, text):
    pygame.scrap.put_text(text)
    driver.press(pygame.K_v, pygame.KMOD_LCTRL)
    driver.press(pygame.K_RETURN)


def host(driver, game=None):
    if game:
        driver.click("Conquest")
        driver.click(game)
    driver.click("Host a game")
    driver.click("Copy link")
    return pygame.scrap.get_text()


def go_home(driver):
    driver.click("Menu")
    driver.click("Save and go home")


def sees(driver, text):
    driver.wait_for(lambda: text in driver.reads())


def choose(driver, now, wanted):
    driver.click(now)
    driver.click(wanted)
    driver.wait_for(lambda: wanted in driver.labels)


def say(driver, text):
    driver.click("Say something…")
    driver.type(text)
    driver.press(pygame.K_RETURN)
    driver.press(pygame.K_ESCAPE)


def open_people(driver):
    driver.click_at(
        driver.wait_for(lambda: [s for s in driver.app.ui.reachable if driver.understand(s.tip) == "Who is here"])[
            0
        ].rect.center
    )
