"""Makes the puzzles of Cubes anew: python -m tools.make_puzzles

The same seed gives the same file, since the searches count nodes and not time. A puzzle's id comes from its position,
so players keep their progress on each puzzle that stays.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

import typer

from boardroom_server.games.cubes.puzzles import SHIPPED
from boardroom_server.games.cubes.symmetry import images_of, shape_of
from tools.make_puzzles.candidates import Candidate, candidates_of

# How many puzzles of each length.
WANTED = {1: 10, 2: 35, 3: 50, 4: 45, 5: 32, 6: 20, 7: 8}
# So many times as many are found, to choose from.
_SURPLUS = 3
# The bots like the same openings. Two puzzles that share so many of their cubes would feel like one.
_TOO_ALIKE = 0.75


def find(seed: int, wanted: Mapping[int, int]) -> list[Candidate]:
    """At most one of each game, so that no puzzle gives away another."""
    found: dict[tuple[int, int], Candidate] = {}
    lacking = Counter({win_in: number * _SURPLUS for win_in, number in wanted.items()})
    for game in count():
        if not +lacking:
            break
        useful = [each for each in candidates_of(f"{seed} {game}", max(+lacking)) if lacking[each.win_in] > 0]
        best = max(useful, key=lambda each: each.win_in, default=None)
        if best is not None and found.setdefault(shape_of(best.moves), best) is best:
            lacking[best.win_in] -= 1
    return list(found.values())


def choose(found: Iterable[Candidate], wanted: Mapping[int, int]) -> list[Candidate]:
    """Of each length, it takes each sequence of ideas in turn."""
    alike: Counter[object] = Counter()
    by_length: defaultdict[int, list[tuple[int, Candidate]]] = defaultdict(list)
    for each in found:
        alike[each.ideas] += 1
        by_length[each.win_in].append((alike[each.ideas], each))
    return [
        each
        for win_in, number in wanted.items()
        for _, each in sorted(by_length[win_in], key=lambda ranked: ranked[0])[:number]
    ]


def without_twins(chosen: Iterable[Candidate], seed: int) -> list[Candidate]:
    """Of two that look alike, the shorter gives way to one from a further game. The easiest come first."""
    kept, lacking = list[Candidate](), Counter[int]()
    for each in sorted(chosen, key=lambda each: (-each.win_in, each.moves)):
        if _resembles(each, kept):
            lacking[each.win_in] += 1
        else:
            kept.append(each)
    for game in count():
        if not +lacking:
            break
        found = candidates_of(f"{seed} further {game}", max(+lacking))
        useful = (each for each in found if lacking[each.win_in] > 0 and not _resembles(each, kept))
        if best := max(useful, key=lambda each: each.win_in, default=None):
            kept.append(best)
            lacking[best.win_in] -= 1
    return sorted(kept, key=lambda each: (each.difficulty, each.moves))


def _resembles(candidate: Candidate, others: Iterable[Candidate]) -> bool:
    images = list(images_of(candidate.moves))
    for other in others:
        first, second = next(images_of(other.moves))
        shared = max((ours & first | theirs & second).bit_count() for ours, theirs in images)
        if shared >= _TOO_ALIKE * max(len(candidate.moves), len(other.moves)):
            return True
    return False


def make(seed: int = 1, output: Path = SHIPPED) -> None:
    puzzles = without_twins(choose(find(seed, WANTED), WANTED), seed)
    rows = [f"{each.win_in}\t{each.first}\t{each.difficulty}\t{' '.join(each.moves)}\n" for each in puzzles]
    output.write_text("win_in\tfirst\tdifficulty\tmoves\n" + "".join(rows), "utf-8", newline="\n")
    print("first moves:", dict(Counter(each.ideas[0].value for each in puzzles)))
    print("finishes:", dict(Counter(each.ideas[-2].value for each in puzzles if each.win_in > 1)))
    print("sequences of ideas:", len({each.ideas for each in puzzles}))


if __name__ == "__main__":
    typer.run(make)
