// The choice of a language.
import { remember } from "../net/storage.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { USUAL_LOCALE, _, loadWords, locale, locales } from "../ui/words.js";
import { arriveAgain } from "./screen.js";

/** A choice builds the screen anew, as a reload would. */
export function languageChooser() {
  const options = locales().map((tag) =>
    el("option", { lang: tag, value: tag, selected: tag === locale() }, ownName(tag)),
  );
  const select = el("select", { "aria-label": _("Language") }, options);
  select.onchange = () => {
    remember("language", select.value === USUAL_LOCALE ? null : select.value);
    loadWords().then(arriveAgain, () => (select.value = locale()));
  };
  return el("span", { class: "language" }, icon("globe"), select);
}

/** @param {string} tag */
function ownName(tag) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag === "en-GB" ? "en" : tag) ?? tag;
  return name[0].toUpperCase() + name.slice(1);
}
