"""Makes a remembered set-up fit a server that has refused it, and keeps as much of it as it can."""

from itertools import cycle, islice

from msgspec.structs import replace

from boardroom_client.profile.profile import TablePlan
from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL


def fitted_plan(plan: TablePlan, refusal: Refusal) -> TablePlan | None:
    """None if no change would help."""
    fitted = None
    if refusal.code == Code.BAD_SEATS:
        fitted = _with_fitting_seats(plan, refusal)
    elif refusal.code == Code.BAD_OPTION:
        fitted = _with_fitting_option(plan, refusal)
    return None if fitted == plan else fitted


def _with_fitting_seats(plan: TablePlan, refusal: Refusal) -> TablePlan:
    if refusal.text.key != messages.SEAT_COUNT_OUT_OF_RANGE.key:  # The map is too small for them.
        return replace(plan, options={name: value for name, value in plan.options.items() if name != "map"})
    most = refusal.text.args.get("most")
    if len(plan.seats) < 2:
        return replace(plan, seats=(*(plan.seats or ("me",)), BOT_SEATS[DEFAULT_LEVEL]))
    if not isinstance(most, int) or most < 2:
        return plan
    kept = sorted(sorted(range(len(plan.seats)), key=lambda seat: plan.seats[seat] != "me")[:most])
    seats = tuple(plan.seats[seat] for seat in kept)
    return replace(plan, seats=seats, names=plan.names[: max(0, seats.count("me") - 1)])


def _with_fitting_option(plan: TablePlan, refusal: Refusal) -> TablePlan:
    name, most = refusal.text.args.get("option"), refusal.text.args.get("most")
    if not isinstance(name, str) or name not in plan.options:
        return replace(plan, options={})
    value = plan.options[name]
    if name == "teams" and isinstance(value, list | tuple) and value and len(value) != len(plan.seats):
        return replace(plan, options=plan.options | {name: list(islice(cycle(value), len(plan.seats)))})
    if isinstance(value, int) and isinstance(most, int) and 0 < most < value:
        return replace(plan, options=plan.options | {name: most})
    return replace(plan, options={other: kept for other, kept in plan.options.items() if other != name})
