"""What the window calls each option and its values, and the line that explains each."""

from dataclasses import dataclass

from boardroom_protocol.conquest.options import CLASSIC, KSIRK, QUICK, Options, Rules


@dataclass(frozen=True)
class Topic:
    """`values` has a label and an explanation for each."""

    option: str
    title: str
    values: dict[object, tuple[str, str]]

    def words_for(self, value: object) -> tuple[str, str]:
        if self.option == "round_limit" and isinstance(value, int):
            return _rounds(value)
        return self.values.get(value, (str(value).capitalize(), "A newer Boardroom can explain this."))


def _rounds(count: int) -> tuple[str, str]:
    return f"{count} rounds", f"After round {count}, most countries wins, and then most armies."


TOPICS = (
    Topic(
        "goal",
        "Goal",
        {
            "world": ("Whole map", "The last player left wins."),
            "missions": ("Missions", "Each player has a secret mission. The first to meet theirs wins."),
            "capitals": ("Capitals", "Each player names a capital. Whoever holds them all wins."),
        },
    ),
    Topic(
        "cards",
        "Cards",
        {
            "none": ("No cards", "Armies come from countries and continents alone."),
            "escalating": ("Escalating", "A conquest earns a card. Sets pay 4, 6, 8, 10, 12, 15, 20 and so on."),
            "fixed": ("Fixed", "A conquest earns a card. Sets pay 4, 6, 8 or 10, by their kind."),
        },
    ),
    Topic(
        "reinforce",
        "New armies",
        {
            "round": ("Each round", "Everyone places before the round, and may ask to place again."),
            "turn": ("Each turn", "You get and place your armies when your own turn starts."),
        },
    ),
    Topic(
        "battle",
        "Battles",
        {
            "ksirk": ("KsirK", "One attacker meets one defender. One army must move in."),
            "classic": ("Classic", "Two may defend against one. An army moves in for each die."),
        },
    ),
    Topic(
        "fortify",
        "Moving",
        {
            "adjacent": ("Next door", "The move that ends a turn goes to a neighbour."),
            "connected": ("Connected", "The move that ends a turn may follow any chain of your countries."),
        },
    ),
    Topic(
        "deal",
        "The start",
        {
            "random": ("Dealt", "The countries are dealt, and you place your armies."),
            "draft": ("Draft", "The players claim the countries one at a time."),
            "auto": ("Automatic", "The countries are dealt, and the armies placed for everyone."),
        },
    ),
    Topic(
        "fog",
        "Fog",
        {
            False: ("Off", "Everyone sees the whole map."),
            True: ("On", "You see only your own countries and their neighbours."),
        },
    ),
    Topic(
        "round_limit",
        "Length",
        {None: ("No limit", "The game goes on until somebody has won.")}
        | {n: _rounds(n) for n in (5, 10, 15, 20, 30, 50)},
    ),
)


@dataclass(frozen=True)
class Preset:
    name: str
    options: Options
    meaning: str


PRESETS = (
    Preset("KsirK", Options(), "All place, then all attack. No cards."),
    Preset("Classic", Options(rules="classic"), "Cards, and new armies for every turn."),
    Preset("Quick", QUICK, "Classic, set up for you, in 15 rounds."),
)


def preset_of(rules: Rules) -> Preset | None:
    return next((preset for preset in PRESETS if preset.options.in_force == rules), None)


def summary(rules: Rules) -> str:
    """The nearer rule set, and what differs from it."""
    if preset := preset_of(rules):
        return preset.meaning

    def differences(base: Rules) -> list[str]:
        changed = (topic for topic in TOPICS if getattr(rules, topic.option) != getattr(base, topic.option))
        return [
            f"{topic.title.lower()}: {topic.words_for(getattr(rules, topic.option))[0].lower()}" for topic in changed
        ]

    name, changes = min(
        (("Classic", differences(CLASSIC)), ("KsirK", differences(KSIRK))), key=lambda pair: len(pair[1])
    )
    return " · ".join([name, *changes])
