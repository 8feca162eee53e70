"""The link that brings friends to a table."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.screens.screen import Shell
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol.seats import Status

HEIGHT = 232


def table_items(shell: Shell, table: Table) -> list[Item]:
    """The end of every game's menu."""
    is_kept = table.is_member and table.snapshot.status != Status.FINISHED
    leave = Item("Save and go home" if is_kept else "Go home", shell.go_home, "home")
    return [Item("Copy link", partial(_copy_link, shell, table), "copy"), leave] if table.link else [leave]


def _copy_link(shell: Shell, table: Table) -> None:
    try:
        pygame.scrap.put_text(str(table.link))
    except pygame.error:
        shell.overlays.tell("The clipboard is out of reach", f"Pass this link on yourself: {table.link}")
    else:
        shell.overlays.notify("Link copied. Your friends paste it under Join.", theme.GOOD)
    table.link_was_copied = True


def draw_invitation(ui: Ui, rect: Rect, shell: Shell, table: Table, addresses: list[str]) -> None:
    canvas, link = ui.canvas, table.link
    panel(ui, rect)
    inner = rect.inflate(-48, -48)
    canvas.text("Invite friends", theme.SUBHEADING, theme.TEXT, (inner.left, inner.top + 10))
    at = (inner.left, inner.top + 30)
    if link is None:
        canvas.paragraph(_why_no_link(table), theme.BODY, theme.MUTED, at, inner.width)
        return
    reach = (
        "Anyone on your network can join with this link." if table.is_hosted_here else "Anyone with this link can join."
    )
    canvas.text(reach, theme.BODY, theme.MUTED, (at[0], at[1] + 10))
    field = Rect(inner.left, inner.top + 64, inner.width, 60)
    canvas.box(field, theme.WINDOW, theme.LINE)
    start, _, rest = str(link).rpartition("/")
    canvas.text(f"{start}/", theme.SMALL_BOLD, theme.TEXT, (field.left + 14, field.top + 20), room=field.width - 28)
    canvas.text(rest, theme.HINT, theme.MUTED, (field.left + 14, field.top + 41), room=field.width - 28)
    row = Rect(inner.left, inner.bottom - theme.BUTTON_HEIGHT, inner.width, theme.BUTTON_HEIGHT)
    if table.is_hosted_here and len(addresses) > 1:
        chooser = Rect(row.right - 196, row.top, 196, row.height)
        row.width -= chooser.width + theme.GAP
        items = [Item(a, partial(setattr, table, "guest_address", a), is_checked=a == link.host) for a in addresses]
        choose = partial(shell.overlays.open_menu, chooser, items)
        tip = "This computer has several addresses. Pick the one on your friends' network."
        Button(link.host, choose, Style.OUTLINE, "lan", tip=tip, opens=True).draw(ui, chooser)
    Button("Copy link", partial(_copy_link, shell, table), icon="copy").draw(ui, row)


def _why_no_link(table: Table) -> str:
    if not table.is_shared:
        return "Only this computer can reach the table. Set a seat to Open to get a link for your friends."
    if table.guest_address is None:
        return "This computer is on no network, so nobody can join. Connect it, then go back and press Host a game."
    return "Opening the table to your network…"
