/** The panel that goes with an exercise: its task or its result, and what to do next. */

/** @import { Exercise } from "../protocol.js" */

import { ask, dealAgain, nextExercise, start, step } from "../actions.js";
import { on } from "../connection.js";
import { button, el, fill, part, refill, set } from "../dom.js";
import { announce, hush } from "../messages.js";
import { model, onChange, ownExercise } from "../model.js";
import { Panel } from "../panels/panel.js";
import { t } from "../texts.js";
import { command } from "./commands.js";
import { board } from "./table.js";

const ACTIONS = {
  again: dealAgain,
  undo: () => step("undo"),
  solution: () => command("solution").run(),
  next: () => nextExercise(),
  skip: () => nextExercise(),
  finish: () => step("rest"),
  play: leave,
};

const panel = new Panel("exercise", () => ownExercise() && leave());
const words = el("div", { class: "task" });
const buttons = el("div", { class: "buttons" });
let drawnIn = "";
let told = "";
let wasReviewing = false;

export function mountExercise() {
  onChange(draw);
  onChange(restoreArrow);
  on("state", ({ cause }) => {
    const exercise = ownExercise();
    if (!exercise || model.reviewed) return;
    if (cause === "start") hush();
    if (exercise.move) board.suggest({ pile: null, move: exercise.move });
    const text = [exercise.text, ...exercise.details, ...exercise.big_pile];
    if (text.join() !== told || cause === "start") announce(text.join(" "));
    announce(exercise.move_text ?? "");
    told = text.join();
    const isFree = !document.querySelector("dialog[open], input:focus");
    if (model.state.game?.status === "won" && isFree) buttons.querySelector("button")?.focus();
  });
}

/** A review draws its own marks on the board, and wipes them once it has ended. */
function restoreArrow() {
  const hasEnded = wasReviewing && !model.reviewed;
  wasReviewing = !!model.reviewed;
  if (!hasEnded) return;
  queueMicrotask(() => {
    const move = ownExercise()?.move;
    if (move && !model.reviewed) board.suggest({ pile: null, move });
  });
}

/** Go back to the game that was running. If there was none, deal, as on arrival. */
async function leave() {
  const hasLeft = await ask({ type: "end_exercise" });
  if (!hasLeft) draw();
  else if (!model.state.game) await start();
}

function draw() {
  const exercise = ownExercise();
  if (!exercise) return panel.close();
  if (!panel.isOpen || drawnIn !== model.language) panel.open(words, buttons);
  drawnIn = model.language;
  fill(part("exercise-title"), exercise.title);
  set(panel.element, { "data-attempt": exercise.result });
  refill(
    words,
    el("p", {}, exercise.text),
    ...exercise.details.map((line) => el("p", { class: "reason" }, line)),
    exercise.move_text && el("p", { class: "subject" }, exercise.move_text),
    ...exercise.big_pile.map((line) => el("p", { class: "note" }, line)),
  );
  const hadFocus = buttons.contains(document.activeElement);
  const [first, ...others] = choices(exercise);
  const stands = exercise.result !== "open" || first === "finish";
  refill(buttons, first && choice(first, stands), ...others.map((name) => choice(name, false)));
  if (hadFocus && document.activeElement === document.body) part("board").focus();
}

/**
 * @param {Exercise} exercise
 * @returns {(keyof typeof ACTIONS)[]} The likeliest comes first.
 */
function choices({ kind, result, move }) {
  const { can_finish, status } = model.state.game ?? {};
  if (kind === "guide") return status === "won" ? ["play", "next"] : move ? [] : ["finish"];
  if (result === "solved") return ["next", "again"];
  if (result === "shown") return ["again", "next"];
  if (result === "failed") return ["again", kind === "endgame" ? "undo" : "skip", "solution"];
  return can_finish && result === "open" ? ["finish", "again"] : ["again", "solution", "skip"];
}

/** @param {keyof typeof ACTIONS} name @param {boolean} isPrimary */
function choice(name, isPrimary) {
  const attributes = { class: isPrimary ? "button primary" : "button", id: `exercise-${name}` };
  return button(t(`web.exercise.${name}`), ACTIONS[name], attributes);
}
