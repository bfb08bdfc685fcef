/**
 * The toolbar. Its buttons are updated in place, because replacing one while it is pressed would
 * lose the click.
 */

/** @import { Name } from "./commands.js" */

import { button, fill, part, set } from "../dom.js";
import { onChange } from "../model.js";
import { language, t } from "../texts.js";
import { command } from "./commands.js";

/** @type {Name[]} */
const TOOLS = ["lobby", "new", "undo", "redo", "shuffle", "hint", "coach", "clear", "chat", "menu"];

export function mountTools() {
  const bar = part("tools");
  let drawnIn = "";
  onChange(() => {
    if (drawnIn !== language) {
      drawnIn = language;
      fill(set(bar, { "aria-label": t("web.tools") }), ...TOOLS.map(tool));
    }
    for (const name of TOOLS) {
      const { offered, ready } = command(name);
      set(part(`tool-${name}`), { hidden: !offered, "aria-disabled": !ready });
    }
  });
}

/** @param {Name} name */
function tool(name) {
  const { label, run, icon } = command(name);
  const attributes = { icon, class: "tool", id: `tool-${name}`, title: label };
  return button(label, run, { ...attributes, "data-repeats": name === "undo" || name === "redo" });
}
