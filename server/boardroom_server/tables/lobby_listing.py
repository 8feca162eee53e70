"""Whether a public table stands in the lobby."""

from boardroom_server.lobby.lobby import Lobby
from boardroom_server.model.listing import listing_of
from boardroom_server.model.state import TableState
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.timeouts import is_attended


def advertise(lobby: Lobby, state: TableState, audience: Audience) -> None:
    is_live = is_attended(state, audience) if state.started else state.creator in audience.present
    waits_alone = state.terms.is_long and not state.started
    if (is_live or waits_alone) and not state.is_closed:
        lobby.show(listing_of(state), state.creator, is_live=is_live)
    else:
        lobby.hide(state.id)
