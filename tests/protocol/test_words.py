import ast
import re
import string
import subprocess
import sys

import msgspec
import pytest

from boardroom_protocol import messages
from boardroom_protocol.words import MESSAGES, Text, in_english
from tests.support.pseudo_language import pseudo_language
from tools import extract_words

SOURCES = [path for part in ("protocol", "server", "client") for path in (extract_words.ROOT / part).rglob("*.py")]


def placeholders(*templates):
    return {name for template in templates for _, name, _, _ in string.Formatter().parse(template) if name}


def calls(path):
    return (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))


def test_the_catalogues_template_is_in_step():
    assert extract_words.template() == extract_words.TEMPLATE.read_bytes(), "Run: make words"


def test_every_sentence_is_written_out_and_given_exactly_its_placeholders():
    literals, checked = {"_": 1, "pgettext": 2, "ngettext": 2}, 0
    for path in SOURCES:
        for call in calls(path):
            if count := literals.get(getattr(call.func, "id", "")):
                texts = [ast.literal_eval(each) for each in call.args[:count]]
                wanted = placeholders(*texts) - ({"count"} if call.func.id == "ngettext" else set())
                assert wanted == {each.arg for each in call.keywords}, f"{path}:{call.lineno}"
                checked += 1
    assert checked


def test_every_message_is_used_and_given_exactly_its_placeholders():
    modules = {path: path.read_text("utf-8") for path in SOURCES}
    declared = {}
    for path in (path for path in SOURCES if path.name.endswith("messages.py") and "boardroom_protocol" in path.parts):
        for node in ast.parse(modules[path]).body:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
                wanted = placeholders(*(each.value for each in node.value.args[1:]))
                declared.setdefault(node.targets[0].id, []).append(
                    wanted | ({"count"} if node.value.func.id == "Plural" else set())
                )
    used = set(re.findall(r"messages\.([A-Z_]+)", "".join(modules.values())))
    assert declared.keys() - used == set()
    for path in (path for path in SOURCES if "messages." in modules[path]):
        for call in calls(path):
            names = {each.arg for each in call.keywords}
            if re.fullmatch(r"\w*messages\.[A-Z_]+", ast.unparse(call.func)) and None not in names:
                assert any(wanted <= names for wanted in declared[call.func.attr]), f"{path}:{call.lineno}"


def test_a_process_that_has_imported_no_messages_can_say_every_one():
    """Other tests share their process with a server, which has imported them all."""
    script = (
        "from boardroom_protocol.words import MESSAGES, Text, render;"
        "print(render(Text('puzzle_cubes_win_in', {'count': 2})), *MESSAGES, sep='\\n')"
    )
    said, *known = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    declared = {
        call.args[0].value
        for path in SOURCES
        for call in calls(path)
        if getattr(call.func, "id", "") in ("Message", "Plural") and isinstance(call.args[0], ast.Constant)
    }
    assert said == "Win in 2"
    assert declared - set(known) == set()


def test_a_text_reads_the_same_after_the_wire_and_in_another_language():
    text = messages.BAD_WRITTEN_MOVE(number=3, given="{x}", cause=messages.SEAT_NEEDED(choices=[0, 1, 2]))
    received = msgspec.msgpack.decode(msgspec.msgpack.encode(text), type=Text)
    assert in_english(text) == in_english(received) == "Move 3, {x}: Say which of your seats acts: 0, 1 or 2."
    assert re.findall("[A-Za-z]", pseudo_language().render(received)) == ["x"]


@pytest.mark.parametrize("text", [Text("from_the_future"), Text("removed"), Text("removed", {"name": {"args": 7}})])
def test_a_text_that_cannot_be_read_falls_back(text):
    assert "removed" in MESSAGES
    assert in_english(text, "as the server said") == "as the server said"


async def test_refusals_notices_dismissals_and_stages_come_with_their_keys(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for terms, option in (({"grace": 0}, "grace"), ({"hints": 7}, "hints"), ({"clok": 60}, "clok")):
        refusal = await ada.refused("set_terms", table=ada.table, terms=terms)
        assert (refusal["code"], refusal["args"]["option"]) == ("bad_option", option)
        assert in_english(Text(refusal["key"], refusal["args"])) == refusal["message"]
    (row,), (mark,) = (
        (await ada.ok("list_tables"))["tables"],
        (await ada.ok("get_replay", table=ada.table))["replay"]["marks"],
    )
    assert [(each["stage"], each["stage_key"], each["stage_args"]) for each in (row, mark)] == [
        ("move 1", "cubes_stage", {"move": 1})
    ] * 2
    await ada.ok("remove_guest", table=ada.table, player=bob.welcome["player"])
    assert {"key": "removed", "args": {"name": "P0"}}.items() <= (await bob.next("dismissed")).items()
