// Words in the player's language, from the same catalogue as the window's.

/**
 * @typedef {Record<string, unknown>} Args
 * @typedef {object} Catalogue
 * @property {string} locale
 * @property {number[]} plural_forms The form for each count below 200. Larger ones go by their last two digits.
 * @property {Record<string, string | string[]>} messages What the server can say, by key.
 * @property {Record<string, string | string[]>} translations The page's own words, by gettext's key.
 */

/** @type {Catalogue} */
let catalogue = { locale: "en-GB", plural_forms: [], messages: {}, translations: {} };

export async function loadWords() {
  catalogue = await (await fetch(new URL("../messages.json", import.meta.url))).json();
  document.documentElement.lang = catalogue.locale;
}

/** @param {string} group What the keys of those messages begin with. */
export async function loadMoreWords(group) {
  Object.assign(catalogue.messages, await (await fetch(new URL(`../messages-${group}.json`, import.meta.url))).json());
}

export function locale() {
  return catalogue.locale;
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
  return filled(catalogue.translations[one] ?? (count === 1 ? one : many), { count, ...args });
}

/**
 * For words that reach the page in English, and are in the catalogue already.
 * @param {string} english
 * @param {string} [context]
 */
export function translated(english, context) {
  return filled(catalogue.translations[context ? `${context}\u0004${english}` : english] ?? english, {});
}

/**
 * What the server says. A key that the page lacks gives the English `message`, if there is one.
 * @param {{key?: string, args?: Args, message?: string}} text
 * @returns {string}
 */
export function render({ key = "", args = {}, message = "" }) {
  return Object.hasOwn(catalogue.messages, key) ? filled(catalogue.messages[key], args) : message;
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
 */
export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, each]) => seconds >= 2 * each || seconds === each) ?? ["second", 1];
  return new Intl.NumberFormat(locale(), { style: "unit", unit, unitDisplay: "long" }).format(
    Math.round(seconds / size),
  );
}

/**
 * @param {string | string[]} forms
 * @param {Args} args
 */
function filled(forms, args) {
  const count = Math.abs(Number(args.count));
  const form = catalogue.plural_forms[count < 200 ? count : 100 + (count % 100)] ?? forms.length - 1;
  const template = typeof forms === "string" ? forms : forms[form];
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
