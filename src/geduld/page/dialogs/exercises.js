/** All exercises of the table's patience, by kind and theme. Each of them can be opened. */

/** @import { Events, ExerciseGroup, Wish } from "../protocol.js" */

import { nextExercise } from "../actions.js";
import { request } from "../connection.js";
import { button, el } from "../dom.js";
import { layoutOf } from "../model.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { onReport, renew } from "./reports.js";

/** @typedef {(wish: Wish) => unknown} Open */

/** @type {Set<string>} The groups whose exercises are shown one by one. */
const unfolded = new Set();
let isWaiting = false;

export function mountExercises() {
  onReport("exercises", draw);
}

/** @param {Events["exercises"]} list */
function draw({ game, groups, waiting, notes }) {
  /** @type {Open} */
  const open = (wish) => {
    dialog.close();
    return nextExercise({ game, ...wish });
  };
  const ofKind = (/** @type {string} */ kind) => groups.filter((group) => group.kind === kind);
  const kinds = [...new Set(groups.map(({ kind }) => kind))];
  const next = { class: "button primary", id: "exercises-next", icon: "exercise" };
  const dialog = openDialog(
    "exercises",
    t("web.exercises.title", { title: layoutOf(game).title }),
    button(t("web.exercise.next"), () => open({}), next),
    ...kinds.map((kind) =>
      el(
        "section",
        {},
        el("h3", {}, t(`web.exercises.${kind}`)),
        el("ul", { class: "series" }, ...ofKind(kind).map((group) => row(group, open))),
      ),
    ),
    ...notes.map((note) => el("p", { class: "note" }, note)),
  );
  const again = () => renew(dialog, { type: "exercises", game, again: true });
  followLanguage(dialog, again);
  if (waiting) afterNextGame(() => dialog.open && again());
}

/** The host searches the last games for decisions meanwhile. @param {() => unknown} then */
async function afterNextGame(then) {
  if (isWaiting) return;
  isWaiting = true;
  const refusal = await request({ type: "costs" });
  isWaiting = false;
  if (!refusal) then();
}

/** @param {ExerciseGroup} group @param {Open} open */
function row(group, open) {
  const { kind, theme, name, weak, numbers, solved } = group;
  const id = `series-${kind}-${theme ?? "all"}`;
  const title = name ?? t(`web.exercises.about_${kind}`);
  const count = t("web.exercises.count", { solved: solved.length, count: numbers.length });
  const words = el(
    "span",
    { id },
    el("b", {}, title, " ", weak && el("span", { class: "badge" }, t("web.exercises.weak"))),
    el("small", {}, count),
  );
  const about = { id: `${id}-next`, "aria-describedby": id };
  const start = button(t("web.exercises.start"), () => open({ kind, theme }), about);
  if (kind === "guide") return el("li", {}, words, start);
  const each = numbers.map((number) => {
    const isSolved = solved.includes(number);
    return button(`${number}`, () => open({ kind, theme, number }), {
      class: "day",
      id: `${id}-${number}`,
      "data-result": isSolved && "won",
      "aria-label": t(`web.exercises.${isSolved ? "solved" : "unsolved"}`, { title, number }),
    });
  });
  const details = el(
    "details",
    { open: unfolded.has(id) },
    el("summary", { id: `${id}-fold` }, words),
    el("div", { class: "numbers" }, ...each),
  );
  details.addEventListener("toggle", () => (details.open ? unfolded.add(id) : unfolded.delete(id)));
  return el("li", {}, details, start);
}
