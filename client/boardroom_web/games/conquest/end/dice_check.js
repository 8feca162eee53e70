// Checks a finished game's deal, cards and dice against its seed, and against what this browser saw at the time.

import { ownEntropy } from "../../../net/entropy.js";
import { Refusal } from "../../../net/socket.js";
import { _, locale, ngettext, sentences } from "../../../ui/words.js";
import { DrawCheck, Unfair, chanceOf, sha256 } from "./chance.js";
import { drawsIn, promiseOf } from "./dice_record.js";

/** @import {OwnEntropy} from "../../../net/entropy.js" */
/** @import {Table} from "../../../net/table.js" */
/** @import {ConquestEvent, PastEvents} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {DiceRecord} from "./dice_record.js" */
/** @typedef {{grade: "fair" | "partly" | "unchecked" | "unfair", words: string}} Verdict */

const MOST_PAGES = 2000;

/** @param {Table} table @param {Scene} scene @param {DiceRecord} record @returns {Promise<Verdict>} */
export async function checkDice(table, scene, record) {
  if (!crypto.subtle) {
    const words = _(
      "The dice have not been checked: a browser can do that only over https. Save the game, and check it with boardroom-server verify.",
    );
    return { grade: "unchecked", words };
  }
  try {
    /** @type {PastEvents[]} */
    let history = [];
    for (let pages = 0, more = true; more && pages < MOST_PAGES; pages++) {
      const page = await table.history(history.at(0)?.seq);
      [history, more] = [[...page.records, ...history], page.more];
    }
    return await judge(scene, record, history, ownEntropy(table));
  } catch (error) {
    if (!(error instanceof Unfair || error instanceof Refusal)) throw error;

    if (error instanceof Unfair)
      return { grade: "unfair", words: sentences(_("The dice fail the check."), error.message) };
    return { grade: "unchecked", words: sentences(_("The dice could not be checked."), error.message) };
  }
}

/**
 * @param {Scene} scene
 * @param {DiceRecord} record
 * @param {PastEvents[]} history
 * @param {OwnEntropy | undefined} own
 * @returns {Promise<Verdict>}
 */
async function judge(scene, record, history, own) {
  const { chance } = scene.snapshot;
  const inherited = chance.inherited ?? 0;
  if (!chance.seed?.match(/^([0-9a-f]{2})+$/)) throw new Unfair(_("The server has not revealed its seed."));
  const seed = Uint8Array.from(chance.seed.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const hash = [...(await sha256(seed))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const promised = [chance.hash, ...record.promises, ...(own && !chance.restored ? [own.hash] : [])];
  if (!promised.every((promise) => promise.startsWith(hash))) {
    throw new Unfair(_("The seed is not the one that the server promised at the start."));
  }
  const isLeftOut = own && !chance.restored && !chance.entropy.includes(own.entropy);
  if (isLeftOut || record.promises.some((promise) => promise !== promiseOf(scene.snapshot))) {
    throw new Unfair(_("The players' random bytes were changed, or yours left out."));
  }
  compare(record, history, inherited, Boolean(scene.rules.fog));

  const check = new DrawCheck(await chanceOf(seed, chance.entropy), scene.map.countries.length, scene.seats.length);
  let rolls = 0;
  for (const { seq, events } of history) {
    for (const event of /** @type {ConquestEvent[]} */ (events)) {
      if (event.type === "card_drawn" && !scene.hasCards)
        throw new Unfair(_("A card was drawn in a game without cards."));
      if (seq <= inherited) check.note(event);
      else await check.check(event);
      if (seq > inherited && event.type === "rolled") rolls++;
    }
  }
  if (chance.restored) {
    return {
      grade: "partly",
      words: _("The server went back to a backup and took a new seed. Only the draws since then are checked."),
    };
  }
  const checked = rolls
    ? ngettext(
        "Dice checked: {rolls} roll follows from the seed.",
        "Dice checked: all {rolls} rolls follow from the seed.",
        rolls,
        { rolls: rolls.toLocaleString(locale()) },
      )
    : _("Checked: all draws follow from the seed.");
  if (!record.promises.length)
    return { grade: "partly", words: sentences(checked, _("But this device did not see the game being played.")) };
  if (!own)
    return {
      grade: "partly",
      words: sentences(checked, _("But this device has no note of any random bytes of its own.")),
    };
  return { grade: "fair", words: sentences(checked, _("It was fixed before you added your own random bytes.")) };
}

/** @param {DiceRecord} record @param {PastEvents[]} history @param {number} inherited @param {boolean} hasFog */
function compare(record, history, inherited, hasFog) {
  if (record.hasSkipped) throw new Unfair(_("The server left moves out while you were connected."));
  const toldIn = new Map(history.map(({ seq, events }) => [seq, drawsIn(events)]));
  for (const [from, to] of record.watched) {
    for (let seq = from; seq <= to; seq++) {
      const [seen, told] = [record.seen[seq] ?? [], toldIn.get(seq) ?? []];
      let next = 0;
      const isAmong = seen.every((draw) => {
        next =
          1 +
          told.findIndex((other, at) => at >= next && (draw.endsWith(":") ? other.startsWith(draw) : other === draw));
        return next > 0;
      });
      if (!isAmong || (seen.length < told.length && !hasFog) || (seen.length && seq <= inherited)) {
        throw new Unfair(_("The game's record differs from what you were shown."));
      }
    }
  }
}
