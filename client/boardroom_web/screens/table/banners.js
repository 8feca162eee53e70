// The clock, and what the table asks or has to tell: one card at a time, the most pressing.
/** @import { Table } from "../../net/table.js" */
/** @import { Motion } from "../../net/wire.js" */
import { redrawer, twoLines } from "../../ui/controls.js";
import { announce, button, el, fill } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, sentences } from "../../ui/words.js";
import { countdown } from "../phrases.js";
import { lostSeats } from "./lost_seats.js";
import { pauseBanner } from "./pausing.js";

const SHORT_OF_TIME = 15;
const LONG_SILENCE = 45;

/**
 * @typedef {[label: string, action: () => unknown, kind?: string]} Answer
 * @typedef {{title: string, hint?: string, answers?: (Answer | false | undefined)[], kind?: string, about?: string}} Banner
 */

/** @param {Table} table */
export function createClock(table) {
  const [whose, figures] = [el("span", { class: "clipped" }), el("b")];
  const element = el("div", { class: "clock", role: "timer" }, icon("clock"), whose, figures);
  function redraw() {
    const { clock, seats, you } = table.snapshot;
    element.hidden = !clock;
    if (!clock) return;
    const left = clock.left - (clock.running ? age(table) : 0);
    const isOwn = you.length === 1 && you[0] === clock.seat;
    const isShort = clock.running && left <= SHORT_OF_TIME;
    if (isOwn && isShort && !element.classList.contains("short")) announce(_("Your time is running out."));
    element.classList.toggle("short", isShort);
    fill(whose, isOwn ? _("Your time") : seats[clock.seat].name);
    fill(figures, countdown(left));
  }
  return { element, redraw };
}

/**
 * @param {Table} table
 * @param {() => unknown} rematch
 */
export function createBanners(table, rematch) {
  const element = el("div", { class: "banners" });
  /** @type {Banner | undefined} */
  let banner;
  const hint = el("span");
  // The hint may count down, which must not replace a button under a finger.
  const redrawCard = redrawer(
    element,
    () => [banner?.title, banner?.about, banner?.answers],
    () => {
      if (!banner) return null;
      announce(sentences(banner.title, banner.hint));
      const answers = (banner.answers ?? []).map(
        (answer) => answer && button(answer[0], answer[1], { class: `small ${answer[2] ?? ""}` }),
      );
      return el(
        "div",
        { class: `banner ${banner.kind ?? ""}` },
        twoLines(banner.title, hint),
        el("div", { class: "actions" }, answers),
      );
    },
  );
  function redraw() {
    [banner] = banners(table, rematch);
    fill(hint, banner?.hint);
    redrawCard();
  }
  return { element, redraw };
}

/** @param {Table} table */
function age(table) {
  return (Date.now() - table.receivedAt) / 1000;
}

/**
 * @param {Table} table
 * @param {() => unknown} rematch
 * @returns {Generator<Banner>}
 */
function* banners(table, rematch) {
  const { snapshot } = table;
  const { seats, you, motion, offers = {} } = snapshot;
  if (table.trouble) yield { title: table.trouble, kind: "trouble" };
  if (snapshot.rematch && snapshot.rematch.by !== table.player) {
    const name = seats.find((seat) => seat.player === snapshot.rematch?.by)?.name;
    if (name)
      yield { title: _("{name} asks for a rematch", { name }), answers: [[_("Join the rematch"), rematch, "main"]] };
  }
  if (snapshot.status !== "playing") return;
  if (offers.reclaim) {
    const hint = _("The others thought that you had left.");
    yield {
      title: _("A bot is playing for you"),
      hint,
      answers: [[_("Take my seat back"), () => table.ask("reclaim"), "main"]],
    };
  }
  yield* pauseBanner(table);
  if (motion && table.isMember) yield motionBanner(table, motion);
  if (you.some((seat) => seats[seat].stand_in === "clock")) {
    yield { title: _("Your time has run out"), hint: _("A bot finishes this turn. The next one is yours again.") };
  }
  yield* wishes(table);
  yield* lostSeats(table);
  if (!table.isUp && (snapshot.terms?.clock ?? 0) < 3600) yield* missed(table);
}

/**
 * @param {Table} table
 * @param {Motion} motion
 * @returns {Banner}
 */
function motionBanner(table, { seat, agreed, seconds_left }) {
  const time = countdown(seconds_left - age(table));
  const vote = (/** @type {boolean} */ agree) => () => table.ask("hand_over", { seat, agree });
  if (table.snapshot.you.includes(seat)) {
    const hint = _("In {time} a bot plays for you, until you come back.", { time });
    return { title: _("Are you still there?"), hint, answers: [[_("I am here"), vote(false), "main"]] };
  }
  return {
    title: _("Let a bot play for {name}?", { name: table.snapshot.seats[seat].name }),
    hint: _("It does in {time}, unless somebody objects.", { time }),
    answers: [[_("Keep waiting"), vote(false)], !agreed.includes(table.player) && [_("Agree"), vote(true), "main"]],
  };
}

/**
 * @param {Table} table
 * @returns {Generator<Banner>}
 */
function* wishes(table) {
  const { seats, offers, creator } = table.snapshot;
  for (const { player, name, wants } of table.people) {
    const bot = !seats[wants ?? -1]?.player && seats[wants ?? -1]?.name;
    if (bot && table.isCreator) {
      const answer = (/** @type {boolean} */ agree) => () => table.ask("give_seat", { player, agree });
      yield {
        title: _("{name} would like to play", { name }),
        about: player,
        hint: sentences(
          _("They would take over from {bot}.", { bot }),
          offers?.can_gain && _("A win would no longer raise your rating, but a loss still counts."),
        ),
        answers: [
          [_("Decline"), answer(false)],
          [_("Let them in"), answer(true), "main"],
        ],
      };
    } else if (bot && player === table.player) {
      yield {
        title: _("You have asked to take over from {bot}", { bot }),
        hint: table.isHere(creator) ? _("The host decides.") : _("The host is away, and decides when back."),
        answers: [[_("Withdraw"), () => table.ask("ask_for_seat")]],
      };
    }
  }
}

/**
 * The awaited people who are gone, or have been silent for long.
 * @param {Table} table
 * @returns {Generator<Banner>}
 */
function* missed(table) {
  const { seats, waiting_on, offers } = table.snapshot;
  for (const seat of waiting_on) {
    const { name, player, control, stand_in } = seats[seat];
    if (!player || stand_in || control === "bot" || !table.people.length) continue;
    /** @type {Answer | false | undefined} */
    const vote = offers?.hand_over?.includes(seat) && [_("Let a bot play"), () => table.ask("hand_over", { seat })];
    const ends = table.graceEnds.get(player);
    if (control === "absent" && !table.isHere(player)) {
      const hint = ends
        ? _("In {time} a bot plays for them.", { time: countdown((ends - Date.now()) / 1000) })
        : _("The game waits for them.");
      yield { title: _("{name} is away", { name }), hint, answers: [vote] };
    } else if (vote && age(table) >= LONG_SILENCE) {
      yield {
        title: _("{name} has not moved for a while", { name }),
        hint: _("They would be asked first."),
        answers: [vote],
      };
    }
  }
}
