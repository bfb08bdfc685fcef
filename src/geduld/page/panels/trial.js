/** "Why not …?": moves are tried on the board without touching the game, and the coach answers. */

/** @import { Events } from "../protocol.js" */

import { ask, change, inTurn } from "../actions.js";
import { on } from "../connection.js";
import { button, el, fill, iconButton, part, set } from "../dom.js";
import { announce, hush, isSaying } from "../messages.js";
import { model, onChange, onNewLanguage, onNewPosition, setReviewed } from "../model.js";
import { board } from "../table/table.js";
import { t, unbroken } from "../texts.js";
import { Places } from "./places.js";
import { Sheet } from "./sheet.js";
import { Steps } from "./steps.js";

const panel = new Sheet("trial", leave);
const places = new Places(({ way, after }) =>
  way === "played" ? lay(moves) : send({ type: "follow", way, after }),
);
const steps = new Steps("trial", places, (is) => {
  if (is !== isStepping) drawBody();
  isStepping = is;
  panel.showSteps(is);
});
const body = el("div", { class: "sheet-body" });
const caption = el("p", { class: "caption" });

/** @type {string[]} */
let moves = [];
/** @type {Events["comparison"] | null} The coach's answer to exactly these moves. */
let answer = null;
/** The position that the trial is about. A message must not reach a later one. */
let revision = "";
let isStepping = false;
let isJudging = false;
/** How many of this panel's requests are under way. Other events come from typed commands. */
let awaited = 0;

export function mountTrial() {
  on("trial", showTable);
  on("comparison", showAnswer);
  const close = () => panel.close();
  on("review", close);
  on("position", close);
  onNewPosition(close);
  onNewLanguage(close);
  onChange(() => !model.reviewed && close());
  body.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && isStepping && !(event.target instanceof HTMLInputElement)) steps.step(by);
  });
  part("board").addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !board.held && !isSaying()) close();
  });
}

/** @param {string[]} first Moves with which the trial begins. */
export async function tryOut(first = []) {
  if (!open()) return;
  if (!first.length) announce(t("web.trial.invitation"));
  const isLaid = lay(first);
  inTurn(() => isLaid); // The board has no legal moves until then, so early input has to wait.
  if (await isLaid) await judge();
  else panel.close();
}

function open() {
  panel.close();
  setReviewed(null);
  const { game, name } = model.state;
  if (!game) return false;
  hush();
  revision = model.state.revision;
  places.wanted = { way: "played", after: 0 };
  const trial = { legal: [], movable: false, play, takeBack: null, locked: "" };
  setReviewed({
    ...game,
    game_id: game.id,
    name,
    running: true,
    board: game,
    way: "played",
    trial,
  });
  board.suggest(null);
  panel.open(body);
  drawBody();
  part("board").focus({ preventScroll: true });
  return true;
}

/** @param {import("../protocol.js").Message} message */
async function send(message) {
  awaited++;
  const isDone = await ask({ ...message, revision });
  awaited--;
  return isDone;
}

/** @param {string[]} wanted */
function lay(wanted) {
  return send({ type: "try", moves: wanted.join(" ") });
}

/** @param {string} move */
async function play(move) {
  const isDone = await lay([...moves, move]);
  if (isDone) judge();
  return isDone;
}

function takeBack() {
  inTurn(async () => {
    if (!panel.isOpen || !moves.length) return;
    steps.pause();
    if (await lay(moves.slice(0, -1))) judge();
  });
}

/** The coach is asked one question at a time, and last about the moves that stay on the table. */
async function judge() {
  if (isJudging) return;
  isJudging = true;
  let asked = null;
  while (panel.isOpen && moves.length && !answer && asked !== moves) {
    asked = moves;
    awaited++;
    await ask({ type: "why_not", moves: asked.join(" ") });
    awaited--;
  }
  isJudging = false;
  if (panel.isOpen && !answer) drawBody();
}

/** @param {Events["trial"]} event */
async function showTable(event) {
  if (!awaited) {
    await tryOut(event.moves);
    return answer?.[event.way === "guess" ? "guess" : "better"] && steps.follow(event.way);
  }
  if (!panel.isOpen || !model.reviewed) return;
  const isNew = event.moves.join() !== moves.join();
  if (isNew) {
    [moves, answer, isStepping] = [event.moves, null, false];
    places.wanted = { way: "played", after: 0 };
    panel.showSteps(false);
    hush();
    drawBody();
  }
  const { way, legal, ended, heading, text } = event;
  const isOwn = way === "played";
  const locked = t(isOwn ? "web.trial.ended" : "web.trial.only_looking");
  const trial = {
    legal,
    movable: isOwn && !ended,
    play,
    locked,
    takeBack: moves.length ? takeBack : null,
  };
  setReviewed({ ...model.reviewed, board: event.board, way, trial });
  const [move, better] = way === "better" ? [null, event.next] : [event.next, null];
  board.suggest({ pile: null, move, better, places: event.marked });
  fill(caption, heading && el("b", {}, heading), " ", el("span", {}, text));
  if (isOwn ? isNew : !steps.isPlaying) announce(`${heading} ${text}`.trim());
}

/** @param {Events["comparison"]} event */
function showAnswer(event) {
  const isOurs = panel.isOpen && event.moves.join() === moves.join();
  if (!isOurs && !awaited && open()) moves = event.moves;
  else if (!isOurs) return;
  answer = event;
  drawBody();
  announce([`${event.title}.`, event.note && `${event.note}.`, ...event.sentences].join(" "));
  inTurn(() => answer === event && !isStepping && lay(moves));
}

function drawBody() {
  const { better = null, guess = null } = answer ?? {};
  const isOwn = (places.wanted?.way ?? "played") === "played";
  if (isOwn) steps.limit({ played: [0, 0], better, guess });
  const isWaiting = moves.length > 0 && !answer;
  const waiting = t(isJudging || awaited ? "web.waiting.why" : "web.trial.unanswered");
  const sentences = answer?.sentences ?? [isWaiting ? waiting : t("web.trial.invitation")];
  const title =
    answer &&
    el(
      "div",
      { class: "topic-title" },
      el(
        "b",
        { class: "mark", "data-topic": answer.mistake ? "mistake" : "fine", "aria-hidden": true },
        answer.mistake ? "!" : "✓",
      ),
      el("h3", {}, answer.title, " ", el("small", {}, unbroken(answer.note))),
    );
  const out = button(t("web.trial.leave"), () => panel.close(), { id: "trial-leave" });
  const buttons = el("div", { class: "buttons" }, ...(isOwn ? ownButtons() : steps.buttons()), out);
  set(panel.element, { "data-topic": answer && "answer", "aria-busy": isWaiting && isJudging });
  panel.redraw(() =>
    fill(
      body,
      title,
      ...panel.words(sentences),
      steps.choice(t("web.ways.coach")),
      buttons,
      caption,
    ),
  );
}

function ownButtons() {
  const isEmpty = moves.length === 0;
  const keep = () =>
    inTurn(() => panel.isOpen && moves.length && change({ type: "keep", moves: moves.join(" ") }));
  const kind = answer && !answer.mistake ? "button primary" : "button";
  return [
    iconButton("undo", t("web.trial.take_back"), takeBack, {
      id: "trial-undo",
      "data-repeats": true,
      "aria-disabled": isEmpty,
    }),
    button(t("web.trial.keep"), keep, { id: "trial-keep", class: kind, "aria-disabled": isEmpty }),
  ];
}

function leave() {
  [moves, answer, places.wanted, isStepping] = [[], null, null, false];
  steps.pause();
  fill(caption);
  if (!model.reviewed?.trial) return;
  setReviewed(null);
  board.suggest(null);
}
