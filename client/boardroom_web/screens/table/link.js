// The table's link, to copy or share.
/** @import { Table } from "../../net/table.js" */
import { iconButton, toast } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _ } from "../../ui/words.js";

/** @param {Table} table */
export function linkField(table) {
  // The address by which the host's own browser came would lead a friend to their own computer.
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const known = isLoopback && table.connection.welcome?.address?.replace(/^boardroom/, "http").replace(/\/$/, "");
  const url = `${known || location.origin}/#${table.id}`;
  const input = el("input", { class: "field", readonly: true, value: url, "aria-label": _("The table’s link") });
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
