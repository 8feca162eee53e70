// Where the players show: in the desktop's rail, or as a phone's bar, which opens the same in a dialog.

import { openDialog } from "../../../ui/dialogs.js";
import { el, setAttributes } from "../../../ui/dom.js";
import { _ } from "../../../ui/words.js";
import { action, highlighter } from "./parts.js";
import { patch } from "./patch.js";
import { goalLine, legend, playerChips, playerList, roundAndMap } from "./players.js";

const MOST_IN_A_ROW = 4;

export class Roster {
  element = el("div", { class: "cq-roster" });
  #details = el("div", { class: "cq-details" });

  /** @param {import("./sheet.js").Context} context @param {boolean} hasRail */
  show(context, hasRail) {
    const { scene, cover } = context;
    const goal = goalLine(scene, cover.hidesSecrets);
    const details = [
      el("p", { class: "cq-round" }, roundAndMap(scene)),
      ...playerList(scene, cover.hidesMap),
      goal.length > 0 &&
        (hasRail ? highlighter(context, "goal", goal, "cq-goal") : el("p", { class: "cq-goal" }, goal)),
      !cover.hidesMap && legend(scene),
    ];
    // The rail scrolls where it is too short.
    const label = hasRail ? _("Players") : null;
    setAttributes(this.element, { tabindex: hasRail && 0, role: hasRail && "group", "aria-label": label });
    patch(this.element, hasRail ? details : [this.#bar(context)]);
    patch(this.#details, hasRail ? [] : details);
  }

  /** @param {import("./sheet.js").Context} context */
  #bar({ scene, cover }) {
    const count = scene.seats.length;
    const chips = [el("span", { class: "unseen" }, _("Players")), ...playerChips(scene, cover.hidesMap)];
    return action("players", chips, () => openDialog(_("Players"), this.#details), {
      class: count > MOST_IN_A_ROW ? "cq-players is-dense" : "cq-players",
      "data-count": count,
      "data-teams": scene.teams.length,
      style: { "--columns": String(Math.ceil(count / 2)) },
    });
  }
}
