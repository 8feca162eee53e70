// Taking one's seats on this server to another device or browser, by a code.
/** @import { Connection } from "../net/connection.js" */
import { Refusal, redeem } from "../net/socket.js";
import { recall, remember } from "../net/storage.js";
import { openDialog, toast } from "../ui/dialogs.js";
import { button, el, loadStyle } from "../ui/dom.js";
import { _, duration, sentences } from "../ui/words.js";
import { arriveAgain, goToLobby, showBusy, showMessage } from "./screen.js";
import { copyField, ownAddress } from "./table/link.js";

const styled = loadStyle(new URL("../style/moving.css", import.meta.url));

/**
 * @param {Connection} connection
 * @param {string} [table] Where the other device goes first.
 */
export async function openMoveOut(connection, table) {
  const answer = await connection.request("get_move_code", { table }).catch((no) => toast(no.message, "refusal"));
  if (!answer?.move) return;
  await styled;
  const { code, seconds } = answer.move;
  const address = `${ownAddress(connection)}/`;
  openDialog(
    _("Move to another device"),
    el("p", {}, _("Open {address} on your other device, and enter this code:", { address })),
    el("p", { class: "move-code" }, code),
    el("p", {}, _("Or send yourself this private link. The Boardroom window takes it too.")),
    copyField(`${address}#move=${code}`, _("Your private link")),
    el(
      "p",
      { class: "muted" },
      _("Whoever has it can play as you. It works once, for the next {time}.", { time: duration(seconds) }),
    ),
  ).classList.add("moving");
}

export async function openMoveIn() {
  await styled;
  const input = el("input", {
    class: "move-code",
    "aria-label": _("Code"),
    placeholder: "ABCDE-12345",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 40,
    required: true,
  });
  const complaint = el("p", { class: "complaint", role: "alert" });
  const done = el("button", { class: "button main" }, _("Go on"));
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    done.disabled = true;
    complaint.textContent = await offer(input.value).then(() => "", inWords);
    done.disabled = false;
  };
  const advice = _("On the device where you have played, choose “Move to another device” in the game’s menu.");
  openDialog(
    _("Enter a code"),
    el("form", { class: "stack", onsubmit }, el("p", { class: "muted" }, advice), input, complaint, done),
  );
  input.focus();
}

/** @param {string} code From a private link, which is taken out of the browser's history. */
export async function arriveByCode(code) {
  history.replaceState(null, "", "/");
  showBusy(_("Connecting…"));
  /** @type {Refusal | undefined} */
  const refusal = await offer(code).catch((no) => no);
  if (refusal?.code === "unreachable") {
    const again = button(_("Try again"), () => arriveByCode(code), { class: "main" });
    return showMessage(inWords(refusal), _("Check that you are online."), again);
  }
  const lobby = button(_("Go to the lobby"), goToLobby, { class: "main" });
  if (refusal) showMessage(_("That code does not work"), inWords(refusal), lobby);
}

/** @param {Refusal} refusal */
function inWords({ code, message }) {
  return code === "unreachable" ? _("The server does not answer") : message;
}

/**
 * Asks first, since a stranger's link must not replace this browser's player. It can throw a refusal.
 * @param {string} code
 */
async function offer(code) {
  const { server, moved } = await redeem(code);
  if (!moved) throw new Refusal({ code: "malformed", message: _("The server's answer lacks what was asked for.") });
  const known = recall(`token.${server}`);
  const adopt = () => {
    remember(`token.${server}`, moved.token);
    remember(`player.${server}`, moved.player);
    remember(`at.${server}`, moved.table);
    remember("name", moved.name);
    remember("flag", moved.flag ?? recall("flag"));
    history.replaceState(null, "", moved.table ? `/#${moved.table}` : "/");
    arriveAgain();
  };
  showMessage(
    _("Play here as {name}?", { name: moved.name }),
    sentences(
      _("This browser gets that player’s seats. Go on only if the code is your own."),
      known && known !== moved.token && _("It gives up any seats that it has had here as someone else."),
    ),
    button(_("Play here"), adopt, { class: "main" }),
    button(_("Cancel"), arriveAgain, { class: "quiet" }),
  );
}
