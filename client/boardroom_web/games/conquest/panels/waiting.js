// The sheet outside one's own turn: the status, the vote, defending, and the end.

import { el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, render } from "../../../ui/words.js";
import { action, die, heading, row } from "./parts.js";

/** @import {Range} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Context} from "./sheet.js" */

/** K16, as the server words it. @param {Scene} scene */
export function statusOf({ snapshot: { status_line: line } }) {
  return { title: render(line ?? {}), detail: line?.hint ? render(line.hint) : "" };
}

/** @param {Context} context */
export function waitingPanel({ scene, commands }) {
  const maySkip = scene.view.only_bots_left && scene.heldSeats.length > 0 && scene.snapshot.pace !== "instant";
  const skip = () => commands.table.ask("set_pace", { pace: "instant" });
  return [
    heading(scene, statusOf(scene)),
    row(maySkip && action("skip", _("Skip to the end"), skip, { class: "main" })),
  ];
}

/** @param {Context} context */
export function endPanel({ scene, openResults, endActions }) {
  return [
    heading(scene, statusOf(scene)),
    row(action("results", [icon("trophy"), _("Results")], openResults)),
    endActions(),
  ];
}

/** @param {Context} context */
export function redistribute({ scene, commands }) {
  const ask = () => commands.act({ type: "vote", choice: "redistribute" });
  return action("redistribute", _("Redistribute"), ask, { disabled: !scene.offers.vote?.includes("redistribute") });
}

/** @param {string} key @param {string} label @param {boolean} isOn @param {() => void} toggle */
function tick(key, label, isOn, toggle) {
  const box = el("span", { class: "cq-box" }, isOn && icon("check"));
  return action(key, [box, label], toggle, { class: "quiet cq-tick", role: "checkbox", "aria-checked": isOn });
}

/** @param {Context} context */
function timeToAnswer({ scene, commands: { table } }) {
  const seconds = scene.snapshot.seconds_left;
  if (seconds == null) return false;
  const left = Math.max(0, Math.round(seconds - (Date.now() - table.receivedAt) / 1000));
  return el("span", { class: "cq-countdown", role: "timer" }, _("{seconds} s", { seconds: left }));
}

/** @param {Context} context */
export function votePanel(context) {
  const { scene, commands, cover } = context;
  const covered = { title: _("Go on, or redistribute?"), detail: "" };
  const toggle = () => commands.setTick("always_go_on", !commands.scene.view.always_go_on);
  return [
    heading(scene, { ...(cover.hidesMap ? covered : statusOf(scene)), aside: timeToAnswer(context) }),
    tick("always", _("Always go on"), Boolean(scene.view.always_go_on), toggle),
    row(
      redistribute(context),
      action("go-on", _("Go on"), () => commands.goOn(), {
        class: "main cq-wide",
        disabled: !scene.offers.vote?.includes("go_on"),
        shortcut: "D",
      }),
    ),
  ];
}

/** Under the cover it names no country and no attacker. @param {Context} context @param {Range} allowed */
export function defencePanel(context, { least, most }) {
  const { scene, commands, cover } = context;
  const { battle } = scene.view;
  const covered = {
    title: _("{name}: defend", { name: scene.nameOf(scene.seat ?? 0) }),
    detail: battle?.down_to
      ? _("One of your countries is attacked with a blitz.")
      : ngettext(
          "One of your countries is attacked with {count} army.",
          "One of your countries is attacked with {count} armies.",
          battle?.armies ?? 0,
        ),
  };
  const choices = Array.from({ length: most - least + 1 }, (unused, n) => least + n).map((armies) =>
    action(
      `defend-${armies}`,
      [die(armies), _("Defend {dice}", { dice: armies })],
      () => commands.act({ type: "defend", armies }),
      {
        class: armies === most ? "main cq-wide" : "",
        shortcut: String(armies),
      },
    ),
  );
  return [
    heading(scene, { ...(cover.hidesMap ? covered : statusOf(scene)), aside: timeToAnswer(context) }),
    tick("always", _("Always the most"), false, () => commands.setTick("always_most", true, commands.scene.seat)),
    row(...choices),
  ];
}
