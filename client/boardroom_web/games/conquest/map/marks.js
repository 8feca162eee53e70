// What the map points out in each part of a turn.

import { _, ngettext } from "../../../ui/words.js";
import { isTouchScreen } from "../layout.js";
import { leftInWords, percent } from "../model/odds.js";
import { isPlacing } from "../model/orders.js";
import { NOBODY } from "../owners.js";
import { boxAround, distance, middleOf } from "./geometry.js";

/** @import {Orders} from "../model/orders.js" */
/** @import {Scene} from "../model/scene.js" */

/**
 * @typedef {object} Marks
 * @property {number[]} armies with those of a march where they would be
 * @property {Set<number>} legal
 * @property {number[]} chosen
 * @property {number[]} outlined
 * @property {Set<number> | null} bright the rest is dimmed
 * @property {Map<number, number>} added
 * @property {Map<number, string>} notes for screen readers
 * @property {{source: number, target: number, colour: string} | null} arrow
 * @property {number | null} conquered
 * @property {number[]} lost since the viewer's last turn
 * @property {number[]} highlighted on request; the rest is dimmed
 * @property {{source: number, target: number, title: string, lines: string[]} | null} odds of the attack that is pointed at
 * @property {{key: string, countries: number[], isOwn: boolean}} frame the camera moves when the key changes
 * @property {(isShown: (country: number) => boolean) => number[]} signposted those that get a chip when off the screen
 */

const ATTACK_COLOUR = "#FBF6EA";

/**
 * @param {Scene} scene
 * @param {Orders} orders
 * @param {object} [extras]
 * @param {number[]} [extras.lastBattle] its source and target, while its dice show
 * @param {number[]} [extras.hinted] the countries that a hint is about
 * @param {number[]} [extras.lost]
 * @param {number[]} [extras.highlighted]
 * @param {boolean} [extras.isPinned] whether the camera goes to what is highlighted
 * @returns {Marks}
 */
export function marksFor(scene, orders, { lastBattle = [], hinted = [], lost = [], highlighted = [], isPinned } = {}) {
  const { view, offers } = scene;
  /** @type {Marks} */
  const marks = {
    armies: view.armies,
    legal: new Set(),
    chosen: [],
    outlined: [],
    bright: null,
    added: new Map(),
    notes: new Map(),
    arrow: null,
    conquered: null,
    lost,
    highlighted,
    odds: null,
    frame: { key: "", countries: [], isOwn: true },
    signposted: () => [],
  };
  if (view.result) return marks;
  if (scene.isPlayedFor) Object.assign(marks, ofBattle(scene, lastBattle));
  else if (view.phase === "draft") Object.assign(marks, ofDraft(scene, offers.claim));
  else if (offers.capital) Object.assign(marks, ofCapital(scene, orders, offers.capital));
  else if (isPlacing(scene)) Object.assign(marks, ofPlacing(scene, orders));
  else if (orders.march) Object.assign(marks, ofMarch(scene, orders, orders.march));
  else if (offers.end_turn) Object.assign(marks, ofTurn(scene, orders));
  else Object.assign(marks, ofBattle(scene, view.battle ? [view.battle.source, view.battle.target] : lastBattle));
  const { aim } = orders;
  if (aim) Object.assign(marks, { arrow: { ...aim, colour: ATTACK_COLOUR }, odds: oddsOf(scene, orders, aim) });
  if (isPinned && highlighted.length) {
    marks.frame = { key: `highlight ${highlighted}`, countries: fromTheMiddle(scene, highlighted), isOwn: true };
  }
  if (!hinted.length) return marks;
  const arrow = hinted.length > 1 ? { source: hinted[0], target: hinted[1], colour: "#7FDDB0" } : null;
  const frame = { key: `hint ${hinted}`, countries: hinted, isOwn: true };
  return { ...marks, chosen: hinted, arrow, frame, signposted: () => [] };
}

/** @param {Scene} scene */
const ownCountries = (scene) => [...scene.view.owners.keys()].filter((country) => scene.owns(country));

/** The one that is nearest to their middle comes first. @param {Scene} scene @param {readonly number[]} countries */
function fromTheMiddle({ map }, countries) {
  const middle = middleOf(boxAround(countries.map((country) => map.countries[country].token)));
  return [...countries].sort(
    (a, b) => distance(map.countries[a].token, middle) - distance(map.countries[b].token, middle),
  );
}

/** @param {ReturnType<Orders["outlook"]>} outlook */
const chanceInWords = ({ odds, isCertain }) =>
  _("{odds} to take it", { odds: odds === undefined ? "…" : percent(odds, isCertain) });

/** K32. @param {Scene} scene @param {Orders} orders @param {{source: number, target: number}} aim @returns {Marks["odds"]} */
function oddsOf(scene, orders, { source, target }) {
  const { isBlitz, keep, dice } = orders.settings;
  const outlook = orders.outlook(source, target, isBlitz);
  const { attackers, left = 0 } = outlook;
  const forces = _("{attack} against {defence}", { attack: attackers, defence: scene.view.armies[target] });
  let click =
    keep > 1 ? _("A click blitzes, down to {armies}.", { armies: keep }) : _("A click blitzes until it falls.");
  if (!scene.hasDice)
    click = target === orders.target ? _("A click sends them.") : _("Click, and choose how many to send.");
  else if (!isBlitz) {
    const count = Math.min(dice, attackers);
    click = ngettext(
      "A click is a single roll, with {count} die.",
      "A click is a single roll, with {count} dice.",
      count,
    );
  }
  const lines = [left > 0 && scene.hasDice ? `${forces} · ${leftInWords(left)}` : forces, click];
  return { source, target, title: chanceInWords(outlook), lines };
}

/** @param {Scene} scene @param {readonly number[]} [offered] @returns {Partial<Marks>} */
function ofDraft(scene, offered) {
  const own = ownCountries(scene);
  const free = offered ?? scene.countriesWhere((country) => scene.view.owners[country] === NOBODY);
  const beside = free.filter((country) => scene.map.countries[country].neighbours.some((each) => scene.owns(each)));
  // The camera waits for the viewer's own claims, except for its first move.
  const key = offered && own.length ? `draft ${own.length}` : "draft";
  const countries = offered || !own.length ? [...beside, ...fromTheMiddle(scene, free)] : [];
  return { legal: new Set(offered), frame: { key, countries, isOwn: true } };
}

/** @param {Scene} scene @param {Orders} orders @param {readonly number[]} offered @returns {Partial<Marks>} */
function ofCapital(scene, { source }, offered) {
  const own = [...offered].sort((a, b) => scene.view.armies[b] - scene.view.armies[a]);
  return {
    legal: new Set(own),
    chosen: source === null ? [] : [source],
    outlined: own,
    bright: new Set(own),
    frame: { key: `capital ${scene.seat} ${source}`, countries: source === null ? own : [source], isOwn: true },
    signposted: () => own,
  };
}

/** @param {Scene} scene @param {Orders} orders @returns {Partial<Marks>} */
function ofPlacing(scene, { source }) {
  const own = ownCountries(scene);
  const friendly = scene.countriesWhere((country) => scene.isFriendly(country));
  const front = own.filter((country) => scene.enemiesOf(country).length);
  /** @type {(country: number) => number} */
  const weight = (country) =>
    scene.view.armies[country] + scene.map.countries[country].neighbours.filter((each) => scene.owns(each)).length;
  const countries = [...(front.length ? front : own)].sort((a, b) => weight(b) - weight(a));
  return {
    legal: new Set(scene.offers.place?.countries ?? friendly),
    chosen: source === null ? [] : [source],
    bright: new Set(friendly),
    added: new Map(scene.offers.take_back?.map(({ country, most }) => [country, most])),
    frame: { key: `place ${scene.seat} ${scene.view.round}`, countries, isOwn: true },
    signposted: (isShown) => [
      ...new Set((source === null ? front.filter(isShown) : [source]).flatMap((country) => scene.enemiesOf(country))),
    ],
  };
}

/** @param {Scene} scene @param {Orders} orders @returns {Partial<Marks>} */
function ofTurn(scene, orders) {
  const { source, target, sources, targets, isMoving } = orders;
  const attacks = isMoving ? [] : (scene.offers.attack ?? []);
  const key = `turn ${scene.seat} ${scene.view.round} ${isMoving} ${source} ${target}`;
  if (source === null) {
    const note = isMoving ? _("It can send armies") : _("It can attack");
    const countries = [...sources].sort((a, b) => scene.view.armies[b] - scene.view.armies[a]);
    const reached = isMoving
      ? scene.destinations(countries[0] ?? null)
      : attacks.filter((offer) => offer.source === countries[0]).map((offer) => offer.target);
    return {
      legal: new Set(sources),
      bright: sources.length ? new Set([...sources, ...attacks.map((offer) => offer.target)]) : null,
      outlined: sources,
      notes: new Map(sources.map((country) => [country, note])),
      frame: { key, countries: [...countries, ...reached], isOwn: true },
    };
  }
  /** @type {(country: number) => string} */
  const noteOn = (country) => {
    return isMoving ? _("Armies can move here") : chanceInWords(orders.outlook(source, country));
  };
  return {
    legal: new Set([source, ...targets]),
    chosen: target === null ? [source] : [source, target],
    outlined: targets,
    bright: new Set(),
    notes: new Map(targets.map((country) => [country, noteOn(country)])),
    arrow: target === null ? null : { source, target, colour: ATTACK_COLOUR },
    frame: { key, countries: target === null ? [source, ...targets] : [target, source], isOwn: true },
    signposted: () => (isMoving || target !== null ? [] : targets),
  };
}

/** @param {Scene} scene @param {Orders} orders @param {import("../model/orders.js").March} march @returns {Partial<Marks>} */
function ofMarch(scene, orders, { source, target, armies, arrived }) {
  const onward = isTouchScreen() ? [] : orders.onwardTargets;
  const after = [...scene.view.armies];
  after[source] -= armies - arrived;
  after[target] += armies - arrived;
  return {
    armies: after,
    legal: new Set([source, target, ...(arrived ? onward : orders.targets)]),
    chosen: [source, target],
    outlined: onward,
    bright: new Set(arrived ? [] : orders.targets),
    arrow: { source, target, colour: scene.lookOf(source).colour },
    conquered: arrived ? target : null,
    frame: { key: `march ${source} ${target}`, countries: [target, source], isOwn: true },
  };
}

/** Somebody else's, or one that waits for its defender. @param {Scene} scene @param {number[]} ends @returns {Partial<Marks>} */
function ofBattle(scene, ends) {
  const [source, target] = ends;
  const seen = [target, source].filter((country) => country >= 0);
  if (!seen.length) return {};
  return {
    chosen: seen,
    bright: scene.offers.defend ? new Set() : null,
    arrow: seen.length === 2 ? { source, target, colour: ATTACK_COLOUR } : null,
    frame: { key: `battle ${seen}`, countries: seen, isOwn: Boolean(scene.offers.defend) },
  };
}
