// Phrases that several screens use.
/** @import { Snapshot } from "../net/wire.js" */
import { _, duration, render, sentences } from "../ui/words.js";

/** @param {string | null | undefined} level */
export function botName(level) {
  return _("Bot ({level})", { level: render({ key: `level_${level}`, message: level ?? "" }) });
}

/** @param {number} seconds */
export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return whole >= 7200 ? duration(whole, "short") : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Snapshot} snapshot */
export function whyUnrated({ unrated }) {
  /** @type {Record<string, string>} */
  const reasons = {
    take_back: _("A move was taken back."),
    hint: _("A hint was given."),
    export: _("It was saved to a file before its end."),
    seats: _("A seat or a bot's strength was changed."),
    uneven_teams: _("Its teams differ in size."),
    shared_screen: _("Its players shared a screen."),
    played_on: _("It went on from another game."),
    restored: _("The server went back to a backup, so its secrets may be known."),
    given_up: _("It was counted when you took it off your list."),
    ended_early: _("It was ended before the bots were beaten."),
    stand_in: _("A bot made most of your moves."),
  };
  return reasons[unrated ?? ""] ?? "";
}

/**
 * What the game can still do to the player's rating.
 * @param {Snapshot} snapshot
 */
export function stakes(snapshot) {
  const { can_gain, can_lose } = snapshot.offers ?? {};
  if (can_gain) return _("This game counts for your rating.");
  if (can_lose)
    return sentences(_("This game can no longer raise your rating."), whyUnrated(snapshot), _("A loss still counts."));
  return sentences(_("Not rated."), whyUnrated(snapshot));
}

/** @param {...(string | false | null | undefined | 0)} parts */
export function labels(...parts) {
  return parts.filter(Boolean).join(" · ");
}
