// From a link to a seat, and what to say when that fails.
/** @import { Identified } from "../net/wire.js" */
/** @import { Visit } from "./visit.js" */
import { GAMES, loadCard } from "../games/game.js";
import { Refusal, reloadIfOutdated } from "../net/socket.js";
import { recall, remember } from "../net/storage.js";
import { button } from "../ui/dom.js";
import { _, sentences } from "../ui/words.js";
import { joinScreen, passwordScreen } from "./join.js";
import { arriveAgain, goToLobby, showBusy, showMessage, showScreen } from "./screen.js";

const RETRY_MILLISECONDS = 4000;
let arrival = new AbortController();

/**
 * @param {string | undefined} table
 * @param {Promise<Identified & {isLocked?: boolean} | Refusal>} answer
 */
export async function showArrival(table, answer) {
  arrival.abort();
  const { signal } = (arrival = new AbortController());
  // The next try of a server that is down leaves its message in place.
  if (!document.querySelector("[data-retries]")) showBusy(_("Connecting…"));
  const about = await answer;
  if (signal.aborted) return;
  if (about instanceof Refusal) return showProblem(about);
  const { server, invitation } = about;
  if (about.isLocked) return showScreen(passwordScreen(about, table));

  /** @param {Visit["wish"]} wish */
  const enter = async (wish) => {
    showBusy(_("Connecting…"));
    const { Visit } = await import("./visit.js");
    if (!signal.aborted) new Visit(about, signal, (refusal) => onEnd(refusal)).go(table, wish);
  };
  /** @param {string} [complaint] */
  const askForName = async (complaint) => {
    const card = invitation ? await loadCard(invitation.listing.game) : undefined;
    if (signal.aborted) return;
    showScreen(joinScreen(about, card, (wish) => enter(wish).catch(showFailure), complaint));
    // What comes next is fetched while the name is typed.
    Promise.all([import("./visit.js"), invitation && import("./waiting/waiting.js")]).catch(() => {});
  };
  /** @param {Refusal} refusal */
  const onEnd = (refusal) => {
    if (refusal.code === "bad_name") askForName(refusal.message).catch(showFailure);
    else if (refusal.code === "bad_password") showScreen(passwordScreen(about, table));
    else showProblem(refusal, server);
  };

  if (invitation && !GAMES.includes(invitation.listing.game)) return showProblem(new Refusal({ code: "unknown_game" }));
  const player = recall(`player.${server}`);
  const wasHere = recall(`at.${server}`) === table || invitation?.listing.seats.some((seat) => seat.player === player);
  const isKnown = player && recall("name") && recall(`token.${server}`);
  // Watching brings a player back to their seat, and gives a watcher none.
  await (isKnown && (!table || wasHere) ? enter("watch") : askForName()).catch(showFailure);
}

/**
 * A part of the page did not load. A browser does not try such a module again until the page is reloaded.
 * @param {unknown} error
 */
export async function showFailure(error) {
  if (error instanceof Refusal) return showProblem(error);
  console.error(error);
  const reload = button(_("Load it again"), () => location.reload(), { class: "main" });
  showMessage(
    _("The page did not load fully"),
    _("Check that you are online. Your games are safe on the server."),
    reload,
  );
  // If the server was there all along, reloading unasked could go on for ever.
  const isThere = () =>
    fetch("/").then(
      (answer) => answer.ok,
      () => false,
    );
  if (await isThere()) return void reloadIfOutdated();
  while (reload.isConnected && !(await isThere()))
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  if (reload.isConnected) location.reload();
}

/**
 * @param {Refusal} refusal
 * @param {string} [server]
 */
function showProblem({ code, message, refused }, server) {
  arrival.abort();
  const main = { class: "main" };
  const lobby = button(_("Go to the lobby"), goToLobby, main);
  const again = button(_("Try again"), arriveAgain, main);
  const startAnew = () => (remember(`token.${server}`, null), arriveAgain());
  switch (refused.key === "table_full" ? refused.key : code) {
    case "unreachable":
    case "unavailable": {
      const advice = _("Check that you are online, and that its host has it running. This page keeps trying.");
      again.dataset.retries = "";
      setTimeout(() => again.isConnected && arriveAgain(), RETRY_MILLISECONDS * (1 + Math.random()));
      return showMessage(_("The server does not answer"), sentences(message, advice), again);
    }
    case "unknown_table":
      return showMessage(
        _("There is no such table"),
        _("Check that the link is complete, or ask for a new one."),
        lobby,
      );
    case "table_closed":
    case "removed":
      return showMessage(
        _("This table is closed to you"),
        sentences(message, _("Ask for a new link, or find another table.")),
        lobby,
      );
    case "table_full":
      return showMessage(_("This table is full"), sentences(message, _("Try again when somebody has left.")), again);
    case "unknown_game":
      return showMessage(_("This game needs the window"), _("Paste your link into the Boardroom window."), lobby);
    case "replaced": {
      const text = _("You have opened it in another tab or on another device. Go on there, or bring it back.");
      return showMessage(_("This table is open elsewhere"), text, button(_("Play here"), arriveAgain, main));
    }
    case "other_server":
      return showMessage(_("Another server answers here now"), _("Ask the host for a new link."), lobby);
    case "bad_token": {
      const text = _("It may have gone back to a backup. You can join it as a new player.");
      return showMessage(
        _("This server no longer knows you"),
        text,
        button(_("Join as a new player"), startAnew, main),
      );
    }
    default:
      return showMessage(
        _("The server has refused"),
        message,
        again,
        button(_("Go to the lobby"), goToLobby, { class: "quiet" }),
      );
  }
}
