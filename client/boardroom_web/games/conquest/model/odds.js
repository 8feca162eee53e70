// Odds in words.

import { locale } from "../../../ui/words.js";

/** What is not certain is never rounded to certainty. @param {number} odds */
export function percent(odds) {
  const { format } = new Intl.NumberFormat(locale(), { style: "percent" });
  if (odds > 0.99) return `>${format(0.99)}`;
  return odds < 0.01 ? `<${format(0.01)}` : format(odds);
}
