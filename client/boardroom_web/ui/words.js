// Words in the player's language, from the same catalogue as the window's.
import { recall } from "../net/storage.js";

/**
 * @typedef {Record<string, unknown>} Args
 * @typedef {string | string[] | {forms: string[]}} Entry A bare list has English's two forms.
 * @typedef {object} Catalogue
 * @property {string} locale
 * @property {string[]} locales All that the server has.
 * @property {number[]} plural_forms The form for each count below 200. Larger ones go by their last two digits.
 * @property {Record<string, Entry>} messages What the server can say, by key.
 * @property {Record<string, Entry>} translations The page's own words, by gettext's key.
 * @property {Record<string, Record<string, string>>} places The built-in maps' names, by the option `map`.
 */

/** The server has put the browser's language here, or the nearest that it has. */
export const USUAL_LOCALE = document.documentElement.lang;
const PEOPLE = ["name", "names", "rival"];
const PLACES = ["country", "countries", "source", "target", "better", "continent", "continents"];
/** @type {Catalogue} */
let catalogue = { locale: "en-GB", locales: [], plural_forms: [], messages: {}, translations: {}, places: {} };
/** @type {Set<string>} */
const groups = new Set();
/** Of the table that is shown. @type {{map?: unknown, bots?: Map<unknown, string>}} */
let names = {};

/** @param {string} name */
export async function fetchWords(name, tag = locale()) {
  return (await fetch(new URL(`../words/${tag}/${name}.json`, import.meta.url))).json();
}

/** The server may no longer have the language that was chosen. */
export async function loadWords() {
  catalogue = await fetchWords("messages", recall("language") ?? USUAL_LOCALE).catch(() =>
    fetchWords("messages", USUAL_LOCALE),
  );
  document.documentElement.lang = locale();
  await Promise.all([...groups].map(loadMoreWords));
}

/** @param {string} group What the keys of those messages begin with. */
export async function loadMoreWords(group) {
  groups.add(group);
  Object.assign(catalogue.messages, await fetchWords(`messages-${group}`));
}

export function locale() {
  return catalogue.locale;
}

export function locales() {
  return catalogue.locales;
}

/**
 * The server's sentences name seats and places as it stores them. From now on they are named as at this table.
 * @param {typeof names} table
 */
export function useNames(table) {
  names = table;
}

/**
 * The name of a map, or of one of its continents or countries. Only those of a built-in map are translated.
 * @param {string} english
 * @param {unknown} map The value of the option `map`.
 */
export function placeName(english, map = names.map) {
  const name = catalogue.places[String(map)]?.[english];
  return typeof name === "string" && Object.hasOwn(catalogue.places, String(map)) ? name : english;
}

/**
 * @param {string} english
 * @param {Args} [args]
 */
export function _(english, args = {}) {
  return filled(catalogue.translations[english] ?? english, args);
}

/**
 * @param {string} context
 * @param {string} english
 * @param {Args} [args]
 */
export function pgettext(context, english, args = {}) {
  return filled(catalogue.translations[`${context}\u0004${english}`] ?? english, args);
}

/**
 * `{count}` is filled in too.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Args} [args]
 */
export function ngettext(one, many, count, args = {}) {
  return filled(catalogue.translations[one] ?? [one, many], { count, ...args });
}

/**
 * Whole sentences in a row, without the empty ones.
 * @param {...(string | false | undefined)} parts
 */
export function sentences(...parts) {
  return parts.reduce(
    (/** @type {string} */ first, second) =>
      first && second ? _("{first} {second}", { first, second }) : first || second || "",
    "",
  );
}

/**
 * What the server says. A key that the page lacks gives the English `message`, if there is one.
 * @param {{key?: string, args?: Args, message?: string}} text
 * @returns {string}
 */
export function render({ key = "", args = {}, message = "" }) {
  const named = Object.entries(args).map(([name, value]) => [name, renamed(name, value)]);
  return Object.hasOwn(catalogue.messages, key) ? filled(catalogue.messages[key], Object.fromEntries(named)) : message;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {unknown}
 */
function renamed(name, value) {
  if (Array.isArray(value)) return value.map((each) => renamed(name, each));
  if (PEOPLE.includes(name)) return names.bots?.get(value) ?? value;
  return PLACES.includes(name) && typeof value === "string" ? placeName(value) : value;
}

/**
 * @param {string[]} parts
 * @param {boolean} [isChoice]
 */
export function listed(parts, isChoice = false) {
  return new Intl.ListFormat(locale(), { type: isChoice ? "disjunction" : "conjunction" }).format(parts);
}

/**
 * In its largest unit: "90 seconds", "5 minutes", "3 days".
 * @param {number} seconds
 * @param {"long" | "short"} [unitDisplay] A short unit needs no ending after "in" or "after".
 */
export function duration(seconds, unitDisplay = "long") {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, each]) => seconds >= 2 * each || seconds === each) ?? ["second", 1];
  return new Intl.NumberFormat(locale(), { style: "unit", unit, unitDisplay }).format(Math.round(seconds / size));
}

/**
 * @param {Entry} entry
 * @param {Args} args
 */
function filled(entry, args) {
  const count = Math.abs(Number(args.count));
  const form = catalogue.plural_forms[Math.min(count, 100 + (count % 100))] ?? 0;
  const template =
    typeof entry === "string" ? entry : "forms" in entry ? entry.forms[form] : entry[Number(count !== 1)];
  return template.replace(/\{(\w+)\}/g, (whole, name) => (name in args ? shown(name, args[name]) : whole));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
function shown(name, value) {
  if (Array.isArray(value))
    return listed(
      value.map((each) => shown(name, each)),
      name === "choices",
    );
  return value && typeof value === "object" ? render(value) : String(value);
}
