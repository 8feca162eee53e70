import pygame
import pytest

from boardroom_client.screens.table.chat_rows import Entry, from_a_start, rows_of

WIDTH = 260
WORDS = "took East Africa from somebody with a long name, and lost a great many armies on the way there"
NEWEST = Entry((2, 0), "Bob", "placed 1")


@pytest.fixture(autouse=True)
def _fonts():
    pygame.font.init()


@pytest.mark.parametrize(("is_chat", "room"), [(False, 1), (True, 1), (True, 2)])
def test_a_line_cut_by_the_top_edge_shows_its_name_and_its_start(is_chat, room):
    rows = rows_of(Entry((1, 0), "Ada", WORDS, is_chat=is_chat), WIDTH)
    assert len(rows) > room

    newest, *cut = from_a_start([NEWEST, *rows[:room]], WIDTH)
    assert (newest, len(cut), cut[-1].name) == (NEWEST, room, "Ada")
    assert " ".join(row.text for row in reversed(cut)) == WORDS


def test_the_end_of_a_line_that_is_taller_than_the_panel_can_be_read():
    rows = rows_of(Entry((1, 0), "Ada", WORDS, is_chat=True), WIDTH)
    assert from_a_start(rows[:2], WIDTH) == rows[:2]
    assert from_a_start([NEWEST, *rows], WIDTH) == [NEWEST, *rows]
