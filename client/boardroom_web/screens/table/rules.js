// A game's rules, which are the window's too.
/** @import { GameCard } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
import { openDialog } from "../../ui/dialogs.js";
import { el, fill } from "../../ui/dom.js";
import { _, translated } from "../../ui/words.js";

/**
 * @param {Table} table
 * @param {GameCard} card
 */
export async function openRules(table, card) {
  const body = el("div", { class: "rules" });
  openDialog(_("How to play {game}", { game: card.title() }), body);
  const address = new URL(`../../games/${table.snapshot.game}/rules.json`, import.meta.url);
  /** @type {Record<string, Record<string, string>> | null} */
  const pages = await fetch(address)
    .then((answer) => answer.json())
    .catch(() => null);
  if (!pages) return fill(body, _("The rules could not be fetched. Try again when the server is back."));
  const paragraph = (/** @type {[string, string]} */ [lead, text]) => [
    el("dt", {}, translated(lead, "manual")),
    el("dd", {}, translated(text)),
  ];
  fill(
    body,
    Object.entries(pages).map(([title, paragraphs], number) =>
      el(
        "details",
        { open: number === 0 },
        el("summary", {}, translated(title, "manual")),
        el("dl", {}, Object.entries(paragraphs).flatMap(paragraph)),
      ),
    ),
  );
}
