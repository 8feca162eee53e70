import json
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "boardroom_server", "analyse"]
WIN_ON_D1 = b"a1 a2 b1 b2 c1 c2"


def analyse(lines, *flags):
    return subprocess.run([*COMMAND, *flags], input=lines, capture_output=True, timeout=600, check=False)


def answers(lines):
    return [json.loads(line) for line in analyse(lines, "--level", "advanced", "--json").stdout.splitlines()]


def test_master_waits_for_its_engine_and_answers_in_json():
    ran = analyse(b"\n", "--json", "--seconds", "0.1")
    answer = json.loads(ran.stdout)
    assert list(answer) == ["move", "value", "depth", "nodes"]
    assert answer["value"] is None
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_without_json_the_answer_is_in_words():
    assert analyse(WIN_ON_D1, "--level", "Advanced").stdout.strip() == b"d1 win, depth 1, nodes 1"


def test_byte_order_mark_line_ends_case_and_commas_do_not_matter():
    lines = b"\xef\xbb\xbfA1,a2, B1 b2\tC1,C2\r\n" + WIN_ON_D1
    assert answers(lines) == [{"move": "d1", "value": "win", "depth": 1, "nodes": 1}] * 2


def test_a_bad_line_is_named_and_the_next_is_still_answered():
    *bad, good = answers(b"\n".join([b"a1 e5", b"b2 b2 b2 b2 b2", WIN_ON_D1 + b" d1", b"\xff", WIN_ON_D1]))
    assert [answer["error"] for answer in bad[:3]] == [
        'Move 2, "e5": There is no pile "e5": they run from a1 to d4.',
        'Move 5, "b2": Pile b2 is full.',
        'Move 7, "d1": It completes a line, so the game is over.',
    ]
    assert bad[3]["error"].startswith("Move 1, ")
    assert good["move"] == "d1"


def test_each_answer_comes_before_the_next_line_is_read():
    with subprocess.Popen([*COMMAND, "--level", "advanced"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(WIN_ON_D1 + b"\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"d1 win")


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--level", "expert"], b"beginner, advanced, master"),
        (["--seconds", "0"], b"above 0"),
        (["--seconds", "nan"], b"above 0"),
        (["--seconds", "soon"], b"--seconds"),
    ],
)
def test_a_mistake_in_the_flags_is_one_line(flags, named):
    ran = analyse(b"", *flags)
    assert (ran.returncode, ran.stdout) == (2, b"")
    (line,) = ran.stderr.splitlines()
    assert named in line
