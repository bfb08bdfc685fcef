/** What the coach is after. It is too long for a message, which would cover the cards it names. */

import { ask, playerOf } from "../actions.js";
import { on } from "../connection.js";
import { button, el } from "../dom.js";
import { announce, hush } from "../messages.js";
import { onNewLanguage, onNewPosition, setReviewed } from "../model.js";
import { board } from "../table/table.js";
import { t } from "../texts.js";
import { Sheet } from "./sheet.js";
import { tryOut } from "./trial.js";

const panel = new Sheet("why");

export function mountWhy() {
  on("why", ({ has_plan, tempting, lines }) => {
    setReviewed(null);
    hush();
    const showPlan = () => ask({ type: "plan" }, t("web.waiting.plan"));
    const { move, draws } = board.hint ?? {};
    const buttons = [
      move && button(t("web.hint.play"), playerOf(move, draws), { class: "button primary" }),
      has_plan && button(t("web.command.plan"), showPlan),
      has_plan && button(t("web.trial.title"), () => tryOut(tempting ? [tempting] : [])),
    ];
    const row = el("div", { class: "buttons" }, ...buttons);
    panel.open(el("div", { class: "sheet-body" }, ...panel.words(lines), row));
    announce(lines.join(" "));
    row.querySelector("button")?.focus({ preventScroll: true });
  });
  const close = () => panel.close();
  for (const type of /** @type {const} */ (["plan", "review", "position", "trial"]))
    on(type, close);
  onNewPosition(close);
  onNewLanguage(close);
}
