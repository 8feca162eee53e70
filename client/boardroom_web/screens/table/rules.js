// A game's rules, which are the window's too.
/** @import { GameCard } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
import { openDialog } from "../../ui/dialogs.js";
import { el, fill } from "../../ui/dom.js";
import { _, fetchWords } from "../../ui/words.js";

/**
 * @param {Table} table
 * @param {GameCard} card
 */
export async function openRules(table, card) {
  const body = el("div", { class: "rules" });
  openDialog(_("How to play {game}", { game: card.title() }), body);
  /** @type {Record<string, Record<string, string>> | null} */
  const pages = await fetchWords(`rules-${table.snapshot.game}`).catch(() => null);
  if (!pages) return fill(body, _("The rules could not be fetched. Try again when the server is back."));
  const paragraph = (/** @type {[string, string]} */ [lead, text]) => [el("dt", {}, lead), el("dd", {}, text)];
  fill(
    body,
    Object.entries(pages).map(([title, paragraphs], number) =>
      el(
        "details",
        { open: number === 0 },
        el("summary", {}, title),
        el("dl", {}, Object.entries(paragraphs).flatMap(paragraph)),
      ),
    ),
  );
}
