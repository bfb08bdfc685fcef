/** The part of the statistics that shows whether the cost per game is falling, and what costs most. */

/** @import { Costs } from "../protocol.js" */

import { nextExercise } from "../actions.js";
import { on, request } from "../connection.js";
import { button, el, fill, svg } from "../dom.js";
import { t } from "../texts.js";

const PLOT = { left: 42, right: 412, top: 8, bottom: 72 };
const LEAST_SLOTS = 10;

const section = el("section", { id: "costs" });
let isAsking = false;
let isComplete = true;

export function mountCosts() {
  on("costs", draw);
}

/**
 * The host works out the missing costs meanwhile, and the section follows while it is shown.
 * @param {Costs} costs
 */
export function costsSection(costs) {
  draw(costs);
  return section;
}

/** @param {Costs} costs */
function draw({ trends, weaknesses, waiting, notes }) {
  const hasCosts = trends.length > 0 || waiting > 0;
  const focused = section.contains(document.activeElement) && document.activeElement?.id;
  fill(
    section,
    hasCosts && el("h3", {}, t("web.costs.title")),
    hasCosts && el("p", { class: "note" }, t("web.costs.explained")),
    ...trends.map((trend) => el("figure", {}, bars(trend), el("figcaption", {}, trend.text))),
    ...weaknesses.flatMap(({ heading, themes }, n) => [
      el("h3", {}, heading),
      el("ul", { class: "series" }, ...themes.map((theme) => weakness(theme, n))),
    ]),
    ...notes.map((note) => el("p", { class: "note" }, note)),
  );
  if (focused) document.getElementById(focused)?.focus();
  isComplete = !waiting;
  setTimeout(askAgain);
}

/** @param {Costs["weaknesses"][number]["themes"][number]} found @param {number} patience */
function weakness({ theme, name, text, rule, drilled_in: game }, patience) {
  const id = `weakness-${patience}-${theme}`;
  const practise = () => {
    section.closest("dialog")?.close();
    return nextExercise({ game, theme });
  };
  return el(
    "li",
    {},
    el("span", { id }, el("b", {}, name), el("small", {}, text)),
    game &&
      button(t("web.exercises.start"), practise, { id: `${id}-next`, "aria-describedby": id }),
    el("p", {}, rule),
  );
}

async function askAgain() {
  if (isAsking || isComplete || !section.closest("dialog[open]")) return;
  isAsking = true;
  const refusal = await request({ type: "costs" });
  isAsking = false;
  if (!refusal) askAgain();
}

/**
 * A bar for each game, and a line at the mean of each of the two stretches that are compared.
 * @param {Costs["trends"][number]} trend
 */
function bars({ points, compared }) {
  const { left, right, top, bottom } = PLOT;
  const most = 20 * Math.ceil(Math.max(...points, 1) / 20);
  const slot = (right - left) / Math.max(points.length, LEAST_SLOTS);
  const y = (/** @type {number} */ cost) => bottom - (cost / most) * (bottom - top);
  const rules = [0, most / 2, most].flatMap((cost) => [
    svg("path", { class: "rule", d: `M${left} ${y(cost)}H${right}` }),
    svg("text", { x: left - 5, y: y(cost) + 3 }, `${cost}`),
  ]);
  const games = points.map((cost, n) => {
    const height = Math.max(1.5, bottom - y(cost));
    const box = { x: left + (n + 0.15) * slot, y: bottom - height, width: 0.7 * slot, height };
    return svg("rect", box, svg("title", {}, `${cost}`));
  });
  const means = (compared ? [2, 1] : []).map((back) => {
    const first = points.length - back * compared;
    const mean = points.slice(first, first + compared).reduce((a, b) => a + b) / compared;
    return svg("path", {
      class: "mean",
      d: `M${left + first * slot} ${y(mean)}h${compared * slot}`,
    });
  });
  const label = t("web.costs.each", { costs: points.join(", ") });
  const attributes = { class: "chart", viewBox: "0 0 420 78", role: "img", "aria-label": label };
  return svg("svg", attributes, ...rules, ...games, ...means);
}
