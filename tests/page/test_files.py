"""What the server does to the page's files on their way out."""

import json
import re

from boardroom_server.net.page_files import page_file


def served(name):
    folder = re.search(r"/page/\w+", page_file("/").data.decode())[0]
    return page_file(f"{folder}/{name}").data.decode()


def test_a_script_loses_its_comments_and_indentation_and_keeps_its_line_numbers(request):
    source = (request.config.rootpath / "client/boardroom_web/net/socket.js").read_text(encoding="utf-8").splitlines()
    source = [re.sub(r"/\*\* @type \{.*\} \*/ (?=\S)", "", line) for line in source]
    pairs = list(zip(source, served("net/socket.js").splitlines(), strict=True))
    assert all(after == ("" if re.match(r" *(//|/\*\*|\*)", before) else before.lstrip()) for before, after in pairs)


def test_the_index_names_what_the_join_screen_imports_and_not_the_games():
    named = set(re.findall(r'"modulepreload" href="/page/\w+/([^"]+)', page_file("/").data.decode()))
    assert {"screens/join.js", "ui/flags.js", "games/cubes/card.js"} <= named
    assert not {"screens/visit.js", "games/cubes/game.js"} & named


def test_a_style_sheet_comes_with_all_that_it_imports():
    whole = served("games/conquest/style/all.css")
    assert "@import" not in whole
    assert whole.index(served("games/conquest/style/map.css")) < whole.index(
        served("games/conquest/style/pointing.css")
    )


def test_the_first_words_have_of_cubes_only_what_lists_show():
    first = json.loads(served("words/en-GB/messages.json"))["messages"]
    assert [key for key in first if key.startswith("cubes_")] == ["cubes_stage"]


def test_the_words_of_the_puzzles_come_only_when_they_are_asked_for():
    assert '"puzzle_' not in served("words/en-GB/messages.json")
    assert "puzzle_cubes_win_in" in json.loads(served("words/en-GB/messages-puzzle.json"))
