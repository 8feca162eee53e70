import pytest

from boardroom_protocol.cubes.views import Appraisal
from boardroom_protocol.words import Text, in_english
from boardroom_server.bots.cubes.blunders import judged, losing_move, verdict_on

EVEN, WON, LOST = (0.5, None, False), (1.0, "win", True), (0.0, "loss", False)
DRAWN, WIN_MISSED = (0.5, "draw", False), (1.0, "win", False)


def line_of(*positions, you=None):
    """Each is the score and value for the side to move, and whether Master's move was played."""
    line, later = [], None
    for cubes, (score, value, is_best) in reversed(list(enumerate(positions))):
        appraisal = Appraisal(("a1",) * cubes, score, value, "a1")
        line.insert(0, later := judged(cubes, appraisal, later, later and ("a1" if is_best else "b2"), you))
    return line


def test_the_losing_move_is_the_last_chance_thrown_away_and_is_proved_only_if_both_ends_are():
    slip_and_recovery = [EVEN, (0.9, None, False), (0.6, None, True), (0.4, None, True)]
    blunder = losing_move(line_of(*slip_and_recovery, DRAWN, WON, LOST, WON, LOST), 0)
    assert (blunder.before.cubes, blunder.is_proved) == (4, True)
    blunder = losing_move(line_of(EVEN, (0.5, None, True), EVEN, WON, LOST), 0)
    assert (blunder.before.cubes, blunder.is_proved) == (2, False)
    assert losing_move(line_of(EVEN, EVEN, EVEN), 0) is None


def test_a_move_that_master_would_have_played_is_never_blamed():
    first, *_ = line = line_of((0.5, None, True), WON, LOST)
    assert (first.score, first.value, first.best, first.played, first.mistake) == (0.0, None, "a1", "a1", False)
    assert losing_move(line, 0) is None


@pytest.mark.parametrize(
    ("positions", "you", "words"),
    [
        ((EVEN, WON, LOST), 0, "Your b2 in move 1 lost it: a1 was better."),
        ((DRAWN, WON, LOST), 1, "Red’s b2 in move 1 lost it: a1 would have drawn."),
        ((WIN_MISSED, WON, LOST), None, "White’s b2 in move 1 lost it: a1 would have won."),
        ((WIN_MISSED, DRAWN), 0, "Your b2 in move 1 let a win go: a1 would have won."),
        ((EVEN, (0.9, None, False)), None, "White’s b2 in move 1 was the worst slip: a1 was better."),
        ((EVEN, EVEN), 0, "No single move lost this game."),
    ],
)
def test_the_verdict_is_worded_for_its_reader(positions, you, words):
    verdict = verdict_on(line_of(*positions, you=you))
    assert in_english(Text(verdict.key, verdict.args)) == words


def test_each_position_is_put_in_words():
    assert [" ".join(map(in_english, each.sentences)) for each in line_of((0.7, None, False), EVEN, WON, LOST)] == [
        "Estimated: 70% for White. Master would play a1 for White; b2 was played.",
        "Estimated: about even. Master would play a1 for Red; b2 was played.",
        "Proved: White wins. Master would play a1 for White, as was played.",
        "Proved: White wins.",
    ]
