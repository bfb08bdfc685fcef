/** The coach's whole plan in stages. It follows the player's moves until they leave the plan. */

/** @import { Events, Move } from "../protocol.js" */

import { change, inTurn } from "../actions.js";
import { on } from "../connection.js";
import { button, el, set } from "../dom.js";
import { announce, hush } from "../messages.js";
import { model, onNewLanguage, onNewPosition, setReviewed } from "../model.js";
import { board } from "../table/table.js";
import { t } from "../texts.js";
import { Panel } from "./panel.js";

const panel = new Panel("plan", () => {
  if (board.hint?.move === steps[0].move) board.suggest(null);
});

/** @type {{move: Move, text: string, item: HTMLElement}[]} The moves that are still to come. */
let steps = [];

export function mountPlan() {
  on("plan", show);
  onNewLanguage(() => panel.close());
  on("review", () => panel.close());
  on("solution", () => panel.close());
  on("trial", () => panel.close());
  onNewPosition(({ cause, moves }) => {
    if (!panel.isOpen) return;
    const follows = cause === "move" && moves.every((move, n) => isSame(move, steps[n]?.move));
    if (!follows || moves.length === 0 || moves.length >= steps.length) return panel.close();
    for (const { item } of steps.splice(0, moves.length)) {
      set(item, { "aria-current": false, "data-done": true });
    }
    // The board drops its hint when it draws the new position.
    queueMicrotask(pointAtNext);
  });
}

/** @param {Events["plan"]} plan */
function show({ text, stages }) {
  setReviewed(null);
  hush();
  steps = [];
  const items = stages.map(({ aim, moves }) => {
    const own = moves.map((step) => ({ ...step, item: el("li", {}, step.text) }));
    steps.push(...own);
    return el("li", {}, el("b", {}, aim), el("ul", {}, ...own.map(({ item }) => item)));
  });
  const play = button(t("web.hint.play"), () => inTurn(playNext), {
    class: "button primary",
    "data-repeats": true,
  });
  panel.open(
    el(
      "div",
      { class: "stages", tabindex: 0, role: "group", "aria-label": t("web.plan.title") },
      el("p", {}, text),
      el("ol", {}, ...items),
    ),
    el("div", { class: "buttons" }, play),
  );
  announce(text);
  pointAtNext();
  play.focus({ preventScroll: true });
}

function pointAtNext() {
  const [{ move, text, item }] = steps;
  set(item, { "aria-current": "step" });
  item.scrollIntoView({ block: "nearest" });
  board.suggest({ pile: null, move });
  announce(t("web.plan.next", { move: text }));
}

function playNext() {
  return panel.isOpen && !model.reviewed && change({ type: "move", move: steps[0].move.move });
}

/**
 * With two packs, a card may go to either foundation that it fits.
 * @param {Move} played
 * @param {Move | undefined} planned
 */
function isSame(played, planned) {
  if (played.kind !== "up") return played.move === planned?.move;
  return planned?.kind === "up" && played.source === planned.source;
}
