"""The panels that float over the map: the odds, and a proposal to end."""

from collections.abc import Iterable
from functools import partial

from babel.numbers import format_percent
from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.commands import Commands
from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import shortened
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol.conquest.views import AttackOffer, ProposalView
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, language, ngettext, pgettext

_ON_PAPER = "#566377"
_DISTANCE_WORTH_A_TOKEN = 100


def percent(chance: float) -> str:
    """Dice can always surprise, so it never rounds to a certainty."""
    sign = ">" if chance >= 0.9995 else "<" if chance < 0.0005 else ""
    return sign + format_percent(min(0.999, max(0.001, chance)), "0.0%", language().locale)


def draw_odds(canvas: Canvas, scene: Scene, offer: AttackOffer, board: Board, lit: Iterable[int], dice: Rect) -> None:
    """K32. The card lies beside the target, where it hides the fewest tokens, and above all no lit one."""
    title = _("Attack {country}", country=scene.map.countries[offer.target].short_name)
    forces = _(
        "{attack} against {defence}",
        attack=scene.view.armies[offer.source] - 1,
        defence=scene.view.armies[offer.target],
    )
    width = max(208, rendering.width(title, theme.LABEL) + rendering.width(forces, theme.HINT) + 48)
    rect = Rect(0, 0, 16 * round(width / 16), 104)
    needed = [FRect(dice), *(board.plates[country] for country in (offer.source, offer.target, *lit))]
    room, target = board.camera.viewport.inflate(-16, -16), Vector2(board.token_at(offer.target))
    places = [
        rect.move_to(center=target + Vector2(reach, 0).rotate(angle).elementwise() * Vector2(1.4, 0.9)).clamp(room)
        for reach in (130, 180, 260, 330)
        for angle in range(0, 360, 30)
    ]

    def cost(at: Rect) -> float:
        hidden = 10 * len(at.collidelistall(needed)) + len(at.collidelistall(board.plates))
        return hidden + target.distance_to(at.center) / _DISTANCE_WORTH_A_TOKEN

    rect = min(places, key=cost)
    canvas.shadow(rect)
    canvas.box(rect, theme.TEXT, radius=12)
    inner = rect.inflate(-32, -28)
    canvas.text(title, theme.LABEL, theme.INK, (inner.left, inner.top + 8))
    canvas.text(forces, theme.HINT, _ON_PAPER, (inner.right, inner.top + 9), "right")
    used = canvas.text(percent(offer.odds), theme.DISPLAY, theme.INK, (inner.left, inner.top + 40))
    canvas.text(
        pgettext("after a chance", "to take it"),
        theme.SMALL,
        _ON_PAPER,
        (inner.left + used + 8, inner.top + 46),
        room=inner.width - used,
    )
    bar = Rect(inner.left, inner.bottom - 8, inner.width, 8)
    canvas.box(bar, "#D5D3CC")
    canvas.box(
        bar.move_to(width=max(8, round(bar.width * offer.odds))),
        "#1F6FC0" if offer.odds >= 0.5 else "#C8502F",
    )


def draw_proposal(ui: Ui, room: Rect, commands: Commands) -> None:
    scene, proposal = commands.scene, commands.scene.view.proposal
    agreed = [seat for seat, player in enumerate(scene.view.players) if player.agrees_to_end]
    answers = {agree for view in scene.own_views for agree in view.offers.end_now}
    if proposal is None or not agreed or not answers:
        return
    buttons: list[Widget] = [Button(_("Play on"), partial(commands.answer_proposal, False))]
    if True in answers:
        leads = len(proposal.leaders) == 1 and proposal.leaders[0] in scene.held_seats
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
        return _("You would share a draw.") if proposal.draw else _("You would win.")
    names = [shortened(scene.name(seat), 14) for seat in leaders]
    who = _("{names} would share a draw.", names=names) if proposal.draw else _("{name} would win.", name=names[0])
    return who if scene.shares_screen else sentences(_("You would lose."), who)
