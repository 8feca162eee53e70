// The forms that a newcomer meets: a name and a flag under the invitation, and the server's password.
/** @import { GameCard } from "../games/game.js" */
/** @import { Description, Identified, Invitation, Seat } from "../net/wire.js" */
/** @import { Child } from "../ui/dom.js" */
import { identify } from "../net/socket.js";
import { recall, remember } from "../net/storage.js";
import { button, el, fill } from "../ui/dom.js";
import { emblem, flag, flagNames, seatName } from "../ui/flags.js";
import { icon } from "../ui/icons.js";
import { _, duration, ngettext, placeName, render } from "../ui/words.js";
import { languageChooser } from "./language.js";
import { LOGO, arriveAgain, brand } from "./screen.js";

const LONGEST_NAME = 40;
/** It outlasts a change of language. @type {string | undefined} */
let typedName;

/**
 * @param {Identified} about
 * @param {GameCard | undefined} card
 * @param {(wish: "play" | "watch") => unknown} enter
 * @param {string} [complaint]
 */
export function joinScreen({ name: serverName, invitation }, card, enter, complaint = "") {
  const seats = invitation?.listing.seats ?? [];
  const free = invitation?.listing.status === "waiting" ? seats.findIndex((seat) => seat.control === "open") : -1;
  const taken = free < 0 ? [] : seats.map((seat) => seat.flag);
  const cards = el("ul", { class: "seat-cards" });
  const fields = nameFields(taken, (chosen) => invitation && fill(cards, seatCards(invitation, free, chosen)));
  fields.complain(complaint);
  /** @param {"play" | "watch"} wish */
  const submit = (wish) => fields.keep() && enter(wish);
  const count = { taken: seats.filter((seat) => seat.control !== "open").length, seats: seats.length };
  const action = !invitation
    ? _("Enter the lobby")
    : isMissed(invitation)
      ? _("Go to the table")
      : free < 0
        ? _("Watch")
        : _("Join");
  const isKept = remember("storage_works", true);
  return arrivalForm(
    card && (() => card.picture(invitation?.previews.map)),
    () => submit(free < 0 ? "watch" : "play"),
    invitation && card ? heading(invitation, card) : welcome(serverName),
    invitation &&
      el(
        "section",
        {},
        el(
          "div",
          { class: "spread" },
          el("h2", { class: "capitals" }, _("Seats")),
          el("small", { class: "muted" }, _("{taken} of {seats} taken", count)),
        ),
        cards,
      ),
    invitation && free < 0 && el("p", { class: "note" }, noSeatNote(invitation)),
    fields.element,
    !isKept &&
      el(
        "p",
        { class: "note warning" },
        _(
          "This browser blocks storage, so closing or reloading this tab loses your seat. Allow this site’s data to keep it.",
        ),
      ),
    el(
      "div",
      { class: "join-actions" },
      el("button", { class: "button main large" }, action),
      free >= 0 && button([icon("eye"), _("Just watch")], () => submit("watch"), { class: "quiet" }),
      free < 0 && button(_("Enter a code"), enterCode, { class: "quiet" }),
    ),
  );
}

async function enterCode() {
  (await import("./moving.js")).openMoveIn();
}

/** @param {Invitation} invitation */
function isMissed({ listing }) {
  return listing.status === "playing" && listing.seats.some((seat) => seat.control === "absent");
}

/**
 * @param {Identified} about
 * @param {string | undefined} table
 */
export function passwordScreen({ name, server }, table) {
  const input = el("input", { id: "password", type: "password", autocomplete: "current-password", required: true });
  const complaint = el("p", { class: "complaint", role: "alert" });
  const submit = async () => {
    const refusal = await identify(table, input.value).then(
      () => null,
      (no) => no,
    );
    if (refusal?.code === "bad_password" || refusal?.code === "rate_limited") {
      fill(
        complaint,
        refusal.code === "bad_password" ? _("That is not the password. Ask the host for it.") : refusal.message,
      );
      return input.select();
    }
    remember(`password.${server}`, input.value);
    arriveAgain();
  };
  return arrivalForm(
    undefined,
    submit,
    el(
      "header",
      {},
      el("h1", { class: "long" }, name || "Boardroom"),
      el("p", {}, _("This server needs a password. Its host has it.")),
    ),
    el(
      "section",
      {},
      el("label", { class: "capitals", for: "password" }, _("Password")),
      el("div", { class: "name-field" }, icon("lock"), input),
      complaint,
    ),
    el("div", { class: "join-actions" }, el("button", { class: "button main large" }, _("Go on"))),
  );
}

/**
 * A name, and a flag that unfolds from the emblem before it.
 * @param {(string | undefined)[]} taken The flags that cannot be had.
 * @param {(flag: string) => unknown} [onFlag]
 */
export function nameFields(taken, onFlag = () => {}) {
  const names = flagNames();
  const free = Object.keys(names).filter((each) => !taken.includes(each));
  let chosen = free.includes(recall("flag")) ? recall("flag") : (free[0] ?? "star");
  const input = el("input", {
    id: "name",
    value: typedName ?? recall("name"),

    autocomplete: "nickname",
    enterkeyhint: "go",
    spellcheck: "false",
    dir: "auto",
    "aria-describedby": "complaint",
  });
  input.oninput = () => (typedName = input.value);
  const complaint = el("p", { id: "complaint", class: "complaint", role: "alert" });
  const choices = el("div", { class: "flag-choices", role: "group", "aria-label": _("Your flag"), hidden: true });
  const opener = button("", () => show(choices.hidden), { class: "quiet flag-opener" });
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    choices.hidden = !isOpen;
    fill(opener, emblem(chosen), icon("down")).setAttribute("aria-expanded", String(isOpen));
    opener.setAttribute("aria-label", _("Your flag: {flag}", { flag: names[chosen] }));
    const choose = (/** @type {string} */ each) => ((chosen = each), show(false), opener.focus());
    fill(
      choices,
      free.map((each) =>
        button(emblem(each), () => choose(each), {
          class: "square",
          "aria-label": names[each],
          "aria-pressed": each === chosen,
        }),
      ),
    );
    onFlag(chosen);
  };
  show(false);
  const label = el("label", { class: "capitals", for: "name" }, _("Your name"));
  return {
    element: el("section", {}, label, el("div", { class: "name-field" }, opener, input), choices, complaint),
    complain: (/** @type {string} */ text) => fill(complaint, text),
    /** Returns whether the name will do. */
    keep() {
      const name = input.value.trim();
      const given = [...name].length;
      const fault = !given
        ? _("Type a name first.")
        : given > LONGEST_NAME && render({ key: "name_too_long", args: { most: LONGEST_NAME, given } });
      fill(complaint, fault);
      if (fault) input.focus();
      else (remember("name", name), remember("flag", chosen));
      return !fault;
    },
  };
}

/**
 * @param {(() => Element) | undefined} picture
 * @param {() => unknown} submit
 * @param {...Child} children
 */
function arrivalForm(picture, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), submit());
  const logo = !picture && el("img", { class: "logo", src: LOGO, alt: "" });
  const shown = el("div", { class: "join-picture", "aria-hidden": "true" }, logo);
  // A slow phone takes long over the picture, so the form is painted first.
  if (picture) requestAnimationFrame(() => requestAnimationFrame(() => fill(shown, picture())));
  return el("div", { class: "join" }, shown, picture && brand(), el("form", { onsubmit }, children, languageChooser()));
}

/** @param {string} name */
function welcome(name) {
  const text = _("Play board games with friends and bots. There is nothing to install.");
  return el("header", {}, el("h1", { class: "long" }, name || "Boardroom"), el("p", {}, text));
}

/**
 * @param {Invitation} invitation
 * @param {GameCard} card
 */
function heading({ listing, previews: { map } }, card) {
  const host = listing.seats.find((seat) => seat.player && seat.name === listing.host);
  const tags = [
    listing.description && rulesName(listing.description),
    listing.description && mapName(listing.description),
    map && ngettext("{count} country", "{count} countries", map.country_count ?? map.countries.length),
    listing.terms.clock && _("{time} a turn", { time: duration(listing.terms.clock) }),
    listing.terms.hints && _("Hints allowed"),
  ].filter(Boolean);
  const invites = _("{name} invites you", { name: listing.host });
  return el(
    "header",
    {},
    el("p", { class: "inviter" }, host && emblem(host.flag), el("span", {}, invites)),
    el("h1", {}, card.title()),
    el("p", {}, card.motto()),
    tags.length > 0 &&
      el(
        "ul",
        { class: "tags" },
        tags.map((tag) => el("li", {}, tag)),
      ),
  );
}

/**
 * @param {Invitation} invitation
 * @param {number} yours
 * @param {string} yourFlag
 */
function seatCards({ listing }, yours, yourFlag) {
  /** @param {Seat} seat */
  const words = (seat) => {
    if (seat.control === "open") return [_("Open seat"), ""];
    if (!seat.player) return [seatName(seat) || _("Bot"), render({ key: `level_${seat.level}` })];
    return [seat.name, seat.name === listing.host ? _("Host") : seat.control === "person" ? _("Here") : _("Away")];
  };
  return listing.seats.map((seat, number) => {
    const isYours = number === yours;
    const [name, state] = isYours ? [_("You"), _("Free seat")] : words(seat);
    const kind = isYours ? "yours" : seat.control;
    return el(
      "li",
      { class: kind },
      seat.control === "bot" && !seat.flag ? icon("chip") : flag(isYours ? yourFlag : seat.flag),
      el("b", { dir: "auto" }, name),
      el("small", {}, state),
      listing.teams?.length
        ? el("small", { class: "team" }, _("Team {number}", { number: listing.teams[number] }))
        : "",
    );
  });
}

/** @param {Invitation} invitation */
function noSeatNote(invitation) {
  const { listing } = invitation;
  if (listing.status === "finished") return _("This game is over. You can see how it ended.");
  if (listing.status === "waiting") return _("Every seat is taken. You can watch, or ask the host for another seat.");
  if (isMissed(invitation))
    return _("The game has begun. If you were playing, go to the table and ask for your seat back.");
  return _("The game has begun. You can watch, and ask for a bot’s seat.");
}

/** @param {Description} description */
export function mapName({ map, map_option = "" }) {
  return placeName(map, map_option);
}

/** @param {Description} description */
export function rulesName({ title, preset: name, changed = [] }) {
  const preset = render({ ...title, message: name });
  if (!changed.length) return preset;
  return ngettext("{preset} with {count} change", "{preset} with {count} changes", changed.length, { preset });
}
