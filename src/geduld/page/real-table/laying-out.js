/** Beginning to play along with real cards: which patience, and from a fresh deal or a position. */

import { ask } from "../actions.js";
import { followLanguage, openDialog } from "../dialogs/dialog.js";
import { gameChoice, levelChoice, levelOf } from "../dialogs/patiences.js";
import { button, el } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { layoutOf, model } from "../model.js";
import { t } from "../texts.js";
import { openPositionEditor } from "./position-editor.js";

/** @param {string} game @param {number} [chosenLevel] */
export function openRealTable(game = layoutOf(model.state.name).name, chosenLevel = undefined) {
  const level = levelOf(game, chosenLevel);
  const rules = model.houseRules[game] && rulesInWords(game, model.houseRules[game]);
  const fresh = () => {
    dialog.close();
    return ask({ type: "lay_out", game, level });
  };
  const underWay = () => {
    dialog.close();
    openPositionEditor(game, level);
  };
  const dialog = openDialog(
    "real-table",
    t("web.command.real_table"),
    el("p", {}, t("web.real.note")),
    gameChoice("real-game", game, (name) => openRealTable(name, chosenLevel), { withOwn: true }),
    levelChoice(
      "real-level",
      game,
      level,
      (other) => openRealTable(game, other),
      "web.real.turned",
    ),
    rules && el("p", { class: "note" }, t("web.house.in_force", { rules })),
    el(
      "div",
      { class: "buttons" },
      button(t("web.real.fresh"), fresh, { class: "button primary" }),
      button(t("web.real.under_way"), underWay),
    ),
  );
  followLanguage(dialog, () => openRealTable(game, level));
}
