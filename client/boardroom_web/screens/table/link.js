// The table's link, to copy or share.
/** @import { Connection } from "../../net/connection.js" */
/** @import { Table } from "../../net/table.js" */
import { iconButton, toast } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _ } from "../../ui/words.js";

/** @param {Table} table */
export function linkField(table) {
  return copyField(`${ownAddress(table.connection)}/#${table.id}`, _("The table’s link"));
}

/** @param {Connection} connection */
export function ownAddress(connection) {
  // The address by which this browser came may be plain http, or lead a friend to their own computer.
  const known = connection.welcome?.address?.replace(/^boardroom/, "http");
  return known ? new URL(known).origin : location.origin;
}

/**
 * @param {string} url
 * @param {string} label
 */
export function copyField(url, label) {
  const input = el("input", { class: "field", readonly: true, value: url, "aria-label": label });
  const copy = () => {
    input.select();
    // Plain http has no clipboard API.
    toast(document.execCommand("copy") ? _("The link is copied.") : _("The link is selected. Copy it from there."));
  };
  const share = () => navigator.share({ url }).catch(() => {});
  return el(
    "div",
    { class: "link-field" },
    input,
    "share" in navigator
      ? [iconButton("copy", _("Copy link"), copy), button(_("Share"), share)]
      : button([icon("copy"), _("Copy link")], copy),
  );
}
