// The banners of a guest whose token is gone, and of the creator who can give their seat back.
/** @import { Table } from "../../net/table.js" */
/** @import { Answer, Banner } from "./banners.js" */
import { _, sentences } from "../../ui/words.js";

/** @type {WeakSet<Table>} */
const justWatched = new WeakSet();

/**
 * @param {Table} table
 * @returns {Generator<Banner>}
 */
export function* lostSeats(table) {
  const { seats, offers, creator } = table.snapshot;
  for (const { player, wants: seat } of table.people) {
    const { name, player: owner } = seats[seat ?? -1] ?? {};
    if (owner && table.isCreator) {
      const answer = (/** @type {boolean} */ agree) => () => table.ask("give_seat", { player, agree, seat });
      yield {
        title: _("Someone asks for {name}’s seat back", { name }),
        about: player,
        hint: sentences(
          _("Agree only if you know that it is them. They get the seat’s secrets."),
          offers?.can_gain
            ? _("It is then unrated, and beating it cannot raise your rating.")
            : _("It is then unrated."),
        ),
        answers: [
          [_("Decline"), answer(false)],
          [_("Give it back"), answer(true), "main"],
        ],
      };
    } else if (owner && player === table.player) {
      yield {
        title: _("You have asked for {name}’s seat back", { name }),
        hint: table.isHere(creator) ? _("The host decides.") : _("The host is away, and decides when back."),
        answers: [[_("Withdraw"), () => table.ask("ask_for_seat")]],
      };
    }
  }
  if (!offers?.ask_for_own_seat?.length || justWatched.has(table)) return;
  /** @type {Answer[]} */
  const claims = offers.ask_for_own_seat.map((seat) => [
    _("I am {name}", { name: seats[seat].name }),
    () => table.ask("ask_for_seat", { seat }),
    "main",
  ]);
  yield {
    title: _("Were you playing here?"),
    hint: _("The host can give you your seat back."),
    answers: [[_("Just watching"), () => justWatched.add(table)], ...claims],
  };
}
