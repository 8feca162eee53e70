// The table's terms and pace. After the start, the clock and hints stay as they are.
/** @import { Table } from "../../net/table.js" */
import { choiceRow, switchRow } from "../../ui/controls.js";
import { _, duration, pgettext } from "../../ui/words.js";

const CLOCKS = [null, 60, 120, 300, 900, 3600, 43200, 86400, 259200, 604800];
const GRACES = [15, 30, 60, 180, 600, null];

/** @param {Table} table */
export function termRows(table) {
  const { status, pace, terms: { clock = null, grace = 60, hints, public: isPublic } = {} } = table.snapshot;
  /**
   * @param {string} term
   * @param {boolean} [isFixed]
   */
  const setter = (term, isFixed) =>
    table.isCreator &&
    !isFixed &&
    ((/** @type {unknown} */ value) => table.ask("set_terms", { terms: { [term]: value } }));
  const hasStarted = status !== "waiting";
  const paces = {
    slow: pgettext("pace", "Slow"),
    normal: pgettext("pace", "Normal"),
    fast: pgettext("pace", "Fast"),
    instant: pgettext("pace", "Instant"),
  };
  const setPace =
    (table.isCreator || (hasStarted && table.isMember)) &&
    ((/** @type {string} */ chosen) => table.ask("set_pace", { pace: chosen }));
  const clocks = times(CLOCKS, clock, _("No clock"), duration);
  const graces = times(GRACES, grace, _("Never"), (seconds) =>
    seconds % 60 ? _("After {seconds} s", { seconds }) : _("After {minutes} min", { minutes: seconds / 60 }),
  );
  return [
    choiceRow(_("The bots' pace"), Object.entries(paces), pace, setPace),
    choiceRow(
      _("Time for a turn"),
      clocks,
      clock,
      setter("clock", hasStarted),
      clock ? _("When it runs out, a bot finishes the turn. From an hour up, play goes on while nobody is there.") : "",
    ),
    (clock ?? 0) < 3600 &&
      choiceRow(
        _("A bot steps in"),
        graces,
        grace,
        setter("grace"),
        _("A bot plays for someone who has dropped out, until they are back."),
      ),
    switchRow(_("List in the lobby"), isPublic, setter("public")),
    switchRow(_("Allow private messages"), table.snapshot.terms?.private_messages ?? true, setter("private_messages")),
    switchRow(_("Allow hints"), hints, setter("hints", hasStarted)),
  ];
}

/**
 * @param {(number | null)[]} usual
 * @param {number | null} now
 * @param {string} none
 * @param {(seconds: number) => string} words
 * @returns {[number | null, string][]}
 */
function times(usual, now, none, words) {
  return [...new Set([...usual, now])].map((seconds) => [seconds, seconds === null ? none : words(seconds)]);
}
