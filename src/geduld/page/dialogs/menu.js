/** The two menus: the coach's questions, and all else that has no place on the toolbar. */

import { button, el } from "../dom.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";

/** @typedef {{label: string, icon: string, run: () => unknown}} Item */
/** @typedef {{sections: {name: string, items: Item[]}[], note: string}} Content */

/**
 * @param {"menu" | "coach"} name
 * @param {() => Content} content
 */
export function openMenu(name, content) {
  const item = (/** @type {Item} */ { label, icon, run }) =>
    button(
      label,
      () => {
        dialog.close();
        run();
      },
      { icon, class: "item" },
    );
  const { sections, note } = content();
  const lists = sections.map(
    ({ name, items }) =>
      items.length > 0 &&
      el("section", {}, el("h3", {}, t(`web.menu.${name}`)), ...items.map(item)),
  );
  const dialog = openDialog(
    name,
    t(`web.command.${name}`),
    el("div", { class: "menu" }, ...lists),
    note && el("p", { class: "note" }, note),
  );
  followLanguage(dialog, () => openMenu(name, content));
}
