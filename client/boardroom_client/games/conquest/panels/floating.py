"""The panels that float over the map: the odds, and a proposal to end."""

from collections.abc import Iterable
from functools import partial

from babel.numbers import format_percent
from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.commands import Commands
from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.model.prospect import Prospect
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import shortened
from boardroom_client.ui import theme
from boardroom_client.ui.controls import IF_NEED_BE, NEVER, RATHER_NOT, Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol.conquest.views import ProposalView
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, language, ngettext, pgettext

_ON_PAPER, _WARNING_ON_PAPER = "#566377", "#A8401F"
_LINE = 19
_ANY_TOKEN = 4 * RATHER_NOT
_DISTANCE_WORTH_A_TOKEN = 100


def keep_tokens_clear(ui: Ui, board: Board, in_play: Iterable[int | None], offered: Iterable[int]) -> None:
    """Banners, tips and notices cover no country in play. If they must cover something, names and labels go first."""
    costs = dict.fromkeys(offered, IF_NEED_BE) | dict.fromkeys(in_play, NEVER)
    ui.keep_clear += [(Rect(plate), costs.get(country, _ANY_TOKEN)) for country, plate in enumerate(board.plates)]
    ui.keep_clear += [(Rect(label), RATHER_NOT) for label in (*board.pills.values(), *board.names.boxes.values())]


def percent(chance: float) -> str:
    """Dice can always surprise, so it never rounds to a certainty."""
    sign = ">" if chance >= 0.9995 else "<" if chance < 0.0005 else ""
    return sign + format_percent(min(0.999, max(0.001, chance)), "0.0%", language().locale)


def _outlook(prospect: Prospect, *, has_dice: bool) -> list[str]:
    """The lines under the chance."""
    odds, lines = prospect.odds, []
    if not prospect.attackers:
        lines.append(_("No army is above the limit."))
    elif odds is None:
        lines.append("")
    elif not odds.odds and not has_dice:
        lines.append(_("It takes {armies} or more.", armies=prospect.defenders + 1))
    elif has_dice:
        lines.append(ngettext("About {count} attacker left", "About {count} attackers left", odds.left))
    else:
        lines.append(ngettext("{count} army moves in", "{count} armies move in", odds.left))
    if prospect.dice:
        lines.append(
            ngettext("This is a single roll of {count} die.", "This is a single roll of {count} dice.", prospect.dice)
        )
    return lines


def draw_odds(ui: Ui, scene: Scene, prospect: Prospect, board: Board, lit: Iterable[int], dice: Rect) -> None:
    """K32. The card lies beside the target, where it hides no control, no lit token, and few others."""
    canvas, has_dice = ui.canvas, scene.view.rules.has_dice
    title = _("Attack {country}", country=scene.map.countries[prospect.target].short_name)
    forces = _("{attack} against {defence}", attack=prospect.attackers, defence=prospect.defenders)
    lines = _outlook(prospect, has_dice=has_dice)
    heading = rendering.width(title, theme.LABEL) + rendering.width(forces, theme.HINT) + 48
    width = max(208, heading, *(rendering.width(line, theme.SMALL_BOLD) + 40 for line in lines))
    rect = Rect(0, 0, 16 * round(width / 16), 106 + _LINE * len(lines))
    controls = [area.rect for area in ui.hit_areas if area.label or area.tip]
    never = [FRect(each) for each in (dice, *controls, *(rect for rect, cost in ui.keep_clear if cost == NEVER))]
    never += [board.plates[prospect.source], board.plates[prospect.target]]
    needed = [board.plates[country] for country in lit]
    room, target = board.camera.viewport.inflate(-16, -16), Vector2(board.token_at(prospect.target))
    places = [
        rect.move_to(center=target + Vector2(reach, 0).rotate(angle).elementwise() * Vector2(1.4, 0.9)).clamp(room)
        for reach in (130, 180, 260, 330)
        for angle in range(0, 360, 30)
    ]

    def cost(at: Rect) -> float:
        hidden = (
            100 * len(at.collidelistall(never))
            + 10 * len(at.collidelistall(needed))
            + len(at.collidelistall(board.plates))
        )
        return hidden + target.distance_to(at.center) / _DISTANCE_WORTH_A_TOKEN

    rect = min(places, key=cost)
    ui.keep_clear.append((rect, NEVER))
    canvas.shadow(rect)
    canvas.box(rect, theme.TEXT, radius=12)
    inner = rect.inflate(-32, -28)
    canvas.text(title, theme.LABEL, theme.INK, (inner.left, inner.top + 8))
    canvas.text(forces, theme.HINT, _ON_PAPER, (inner.right, inner.top + 9), "right")
    chance = prospect.odds.odds if prospect.odds else None
    is_certain = not has_dice or not prospect.attackers
    figure = (
        "…" if chance is None else format_percent(chance, locale=language().locale) if is_certain else percent(chance)
    )
    used = canvas.text(figure, theme.DISPLAY, theme.INK, (inner.left, inner.top + 40))
    canvas.text(
        pgettext("after a chance", "to take it"),
        theme.SMALL,
        _ON_PAPER,
        (inner.left + used + 8, inner.top + 46),
        room=inner.width - used,
    )
    bar = Rect(inner.left, inner.top + 66, inner.width, 8)
    canvas.box(bar, "#D5D3CC")
    if chance:
        canvas.box(bar.move_to(width=max(8, round(bar.width * chance))), "#1F6FC0" if chance >= 0.5 else "#C8502F")
    for number, line in enumerate(lines):
        font, colour = (theme.SMALL_BOLD, _WARNING_ON_PAPER) if number else (theme.SMALL, _ON_PAPER)
        canvas.text(line, font, colour, (inner.left, bar.bottom + 16 + _LINE * number))


def draw_proposal(ui: Ui, room: Rect, commands: Commands) -> None:
    scene, proposal = commands.scene, commands.scene.view.proposal
    agreed = [seat for seat, player in enumerate(scene.view.players) if player.agrees_to_end]
    answers = {agree for view in scene.own_views for agree in view.offers.end_now}
    if proposal is None or not agreed or not answers:
        return
    buttons: list[Widget] = [Button(_("Play on"), partial(commands.answer_proposal, False))]
    if True in answers:
        leads = not proposal.draw and bool(set(proposal.leaders) & set(scene.held_seats))
        buttons.append(
            Button(_("End the game"), partial(commands.answer_proposal, True), Style.MAIN if leads else Style.PLAIN)
        )
        hint = _prospect(scene, proposal)
    else:
        hint = _("Waiting for {names} to agree.", names=[shortened(scene.name(seat)) for seat in proposal.waiting_for])
    if len(agreed) > 1:
        title = ngettext("{count} player would end the game now", "{count} players would end the game now", len(agreed))
    elif scene.is_you(agreed[0]):
        title = _("You would end the game now")
    else:
        title = _("{name} would end the game now", name=shortened(scene.name(agreed[0])))
    draw_question(ui, room, title, hint, buttons)


def _prospect(scene: Scene, proposal: ProposalView) -> str:
    if not (leaders := proposal.leaders):
        return _("Most countries would win. The fog hides if that is you.")
    if any(map(scene.is_you, leaders)):
        win = _("Your team would win.") if len(leaders) > 1 else _("You would win.")
        return _("You would share a draw.") if proposal.draw else win
    names = [shortened(scene.name(seat), 14) for seat in leaders]
    win = _("The team of {names} would win.", names=names) if names[1:] else _("{name} would win.", name=names[0])
    who = _("{names} would share a draw.", names=names) if proposal.draw else win
    return who if scene.shares_screen else sentences(_("You would lose."), who)
