// What lies over the map until it is answered: a hint, a proposal to end, one's losses, and the cover of a shared device.

import { el } from "../../../ui/dom.js";
import { flag } from "../../../ui/flags.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, render, sentences } from "../../../ui/words.js";
import { action, highlighter } from "./parts.js";

/** @import {ConquestIntent, Loss, ProposalView} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Context} from "./sheet.js" */
/** @typedef {{intent: ConquestIntent, words: string}} Hint */

/** @param {string} key @param {string} title @param {string} text @param {(HTMLElement | false)[]} buttons */
function question(key, title, text, buttons) {
  const words = el("div", { role: "status" }, el("strong", {}, title), text && el("p", {}, text));
  return el("div", { class: "cq-question", "data-key": key }, words, el("div", { class: "buttons" }, buttons));
}

/** @param {Context} context */
export function proposalCard({ scene, commands }) {
  const { proposal, players } = scene.view;
  const agreed = [...players.keys()].filter((seat) => players[seat].agrees_to_end);
  const answers = scene.ownViews.flatMap((view) => view.offers.end_now ?? []);
  if (!proposal || !agreed.length || !answers.length) return false;
  let title = ngettext(
    "{count} player would end the game now",
    "{count} players would end the game now",
    agreed.length,
  );
  if (agreed.length === 1) {
    const { name } = scene.seats[agreed[0]];
    title = scene.isYou(agreed[0]) ? _("You would end the game now") : _("{name} would end the game now", { name });
  }
  const names = proposal.waiting_for.map((seat) => scene.seats[seat].name);
  const mayAgree = answers.includes(true);
  const text = mayAgree ? prospect(scene, proposal) : _("Waiting for {names} to agree.", { names });
  return question("proposal", title, text, [
    action("play-on", _("Play on"), () => commands.answerProposal(false)),
    mayAgree && action("agree", _("End the game"), () => commands.answerProposal(true)),
  ]);
}

/** @param {Scene} scene @param {ProposalView} proposal */
function prospect(scene, { leaders = [], draw }) {
  if (!leaders.length) return _("Most countries would win. The fog hides if that is you.");
  const isTeam = leaders.length > 1;
  if (leaders.some((seat) => scene.isYou(seat))) {
    if (draw) return _("You would share a draw.");
    return isTeam ? _("Your team would win.") : _("You would win.");
  }
  const names = leaders.map((seat) => scene.seats[seat].name);
  const win = isTeam ? _("The team of {names} would win.", { names }) : _("{name} would win.", { name: names[0] });
  return sentences(
    !scene.sharesScreen && _("You would lose."),
    draw ? _("{names} would share a draw.", { names }) : win,
  );
}

/** Who took what since the viewer's last turn. @param {Context} context @param {readonly Loss[]} losses */
export function lossesCard(context, losses) {
  const words = [el("b", {}, _("Since your last turn")), " ", sentences(...losses.map((loss) => render(loss.text)))];
  const dismiss = () => context.highlights.dismissLosses(context.scene);
  return (
    losses.length > 0 &&
    el(
      "div",
      { class: "cq-losses", role: "status" },
      highlighter(context, "losses", el("span", {}, words), "quiet"),
      action("dismiss", icon("close"), dismiss, { class: "square quiet", "aria-label": _("Close") }),
    )
  );
}

/** @param {Context} context @param {Hint} hint @param {() => void} dismiss */
export function hintCard({ commands }, { intent, words }, dismiss) {
  return question(JSON.stringify(intent), words || _("Master has a move for you"), "", [
    action("dismiss", _("Close the hint"), dismiss),
    action("follow", _("Do it"), () => commands.act(intent), { class: "main" }),
  ]);
}

/** The one country that it is about, or the two that it goes between. @param {ConquestIntent} [intent] */
export function countriesOf(intent) {
  if (intent && "country" in intent) return [intent.country];
  return intent && "source" in intent ? [intent.source, intent.target] : [];
}

/** In the map's place, while fog is on and the device changes hands. @param {Context} context */
export function coverParts({ scene, cover }) {
  const { name, flag: flagName } = scene.seats[scene.seat ?? 0];
  return [
    flag(flagName),
    el("h2", {}, scene.isUp ? _("Over to {name}", { name }) : _("The others are playing")),
    el(
      "p",
      { class: "muted" },
      cover.letsAnswer ? _("Answer below, or look at the map first.") : _("Everyone else, please look away."),
    ),
    action("lift", _("I am {name}", { name }), () => cover.lift(), {
      class: cover.letsAnswer ? "" : "main",
      disabled: !cover.canLift,
    }),
  ];
}
