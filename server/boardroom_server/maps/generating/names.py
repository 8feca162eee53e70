"""Invents names that can be said aloud. Those of one continent sound alike."""

import re

from numpy.random import RandomState

# A name is a beginning, perhaps a middle, and an ending. Beginnings and middles end in a consonant, and the
# others begin with a vowel, so no cluster arises that is not written here.
_TONGUES = (
    (
        "Al Bel Cal Cor Dal Fal Lor Mar Ner Or Sal Tar Val Ver Ser Luc",
        "en an er in",
        "ia ona ano era ino ara essa ento",
    ),
    (
        "Ask Brem Dran Eld Fjal Gald Hald Jor Kald Nor Rask Skar Tor Ulv Varn Hav",
        "",
        "avik und heim mark stad oy en dal",
    ),
    ("Ak Bah Dar Hal Jaz Kas Mir Naz Qar Sam Tab Zar Zaf Kesh Raz Sur", "ar im ad", "ir an and ah esh un iya ak"),
    ("Ah Hal Kan Kel Lan Mal Moan Nuk Pal Rang Tah Tav Ul Wail On Mak", "al an ek", "oa ua ani iki ea olo ai una"),
    (
        "Ash Brack Carn Dun Elm Fen Glen Har Kirk Lang Mor Oak Pen Thorn Wex Wyn",
        "",
        "more ford wick by dale mere holt ley",
    ),
    ("Bor Dob Drav Gor Jas Kras Lub Mor Ples Rad Slav Tver Vel Zor Brez Kol", "en ov", "ava ov ica in any etz ina ovo"),
    ("Arg Del Eph Hel Ith Kor Lyk Myr Nax Pel Rhod Tel Thal Xan Zak Kyth", "ar en id", "os ene is ia on ora ys ea"),
    (
        "Band Dak Gal Jumb Kal Kund Lum Mand Nam Omb Sang Tamb Ub Zand Bok Mer",
        "al ar ok",
        "a ezi ongo ali ela uru ende i",
    ),
    ("Ak Han Is Kag Kir Mats Min Nag Sak Shin Tak Tos Yam Yor Har Oz", "", "ato ano iro ami ori ura eda ume"),
    ("Ac Cal Chal Cuz Hual Izt May Oax Quil Tep Tik Tul Yuc Zap Cop Nay", "am ap", "an ula eca apa il uco ali otl"),
)
_LONGEST = 9
# What would be read as something else, as far as the syllables above can spell it.
_UNWANTED = re.compile(
    r"anal|anus|[ao]ral|nazi|rape|mong|slave|moan|gore|band[ai]$|sakura|(..)\1|(.)\2\2|"
    r"^(moravia|morava|havana|korea|malia|mali|dakar|tarano|yamato|nagano|norheim|normark|halua|palau|rhodos|naxos|delos)$"
)


class Names:
    """No two that it gives begin with the same four letters, so each can be told from the rest at a glance."""

    def __init__(self, chance: RandomState) -> None:
        self._chance = chance
        self._tongues = [_TONGUES[number] for number in chance.permutation(len(_TONGUES))]
        self._begun: set[str] = set()

    def new(self, continent: int) -> str:
        tries = 0
        while True:
            # A tongue that has run out of names borrows from the next.
            beginnings, middles, endings = self._tongues[(continent + tries // 60) % len(self._tongues)]
            middle = self._one_of(middles) if middles and self._chance.random_sample() < 0.25 else ""
            name = self._one_of(beginnings) + middle + self._one_of(endings)
            if 4 <= len(name) <= _LONGEST and name[:4] not in self._begun and not _UNWANTED.search(name.lower()):
                self._begun.add(name[:4])
                return name
            tries += 1

    def _one_of(self, words: str) -> str:
        choices = words.split()
        return choices[self._chance.randint(len(choices))]
