/** The review: a game's positions, stepped through on the board without touching the game. */

/** @import { Events, Review, State, Subject } from "../protocol.js" */
/** @import { Topic } from "./review-topics.js" */

import { ask } from "../actions.js";
import { on } from "../connection.js";
import { button, el, fill, part, set } from "../dom.js";
import { announce, hush } from "../messages.js";
import { model, onChange, onNewLanguage, onNewPosition, setReviewed } from "../model.js";
import { board } from "../table/table.js";
import { t, unbroken } from "../texts.js";
import { Places } from "./places.js";
import { Chart } from "./review-chart.js";
import { listOf, summaryOf, titleOf, topicsOf } from "./review-topics.js";
import { Sheet } from "./sheet.js";
import { Steps } from "./steps.js";

const panel = new Sheet("review", leave);
const places = new Places((place) =>
  ask({ type: "position", game_id: shown?.subject.game_id, plan: topic?.plan, ...place }),
);
const steps = new Steps("review", places, showStepping);
const chart = new Chart(choose, openTopic);
const bar = el("progress");
const body = el("div", { class: "sheet-body" });
const caption = el("p", { class: "caption" });

/**
 * The game in the panel. It has no commentary if a typed command asked only for a position.
 * @type {{subject: Subject, commentary: Review | null} | null}
 */
let shown = null;
/** @type {Topic | null} */
let topic = null;
/** @type {object | null} The request that is under way. */
let searching = null;
/** Until the player has picked a position, later commentary may move the table to theirs. */
let hasChosen = false;
/** Whether the commentary now coming was asked for by a panel that has been closed since. */
let isUnwanted = false;

export function mountReview() {
  on("progress", ({ share }) => {
    bar.value = share;
  });
  on("review", showCommentary);
  on("position", showPosition);
  let before = model.state;
  onNewPosition((state) => {
    if (!isUnconcerned(before, state)) panel.close();
    before = state;
  });
  onNewLanguage(translate);
  let wasReviewing = false;
  onChange(() => {
    const isReviewing = model.reviewed !== null && !model.reviewed.trial;
    const hasEnded = wasReviewing && !isReviewing;
    wasReviewing = isReviewing;
    if (hasEnded) panel.close();
  });
  body.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !(event.target instanceof HTMLInputElement)) steps.step(by);
  });
}

/**
 * Whether only somebody else's game has changed, and the review is not of that one.
 * @param {State} before
 * @param {State} now
 */
function isUnconcerned(before, now) {
  const isOwn = [before, now].some(({ game, mine }) => game && mine);
  const wasSubject = before.game !== null && before.game.id === shown?.subject.game_id;
  const isGone = wasSubject && before.game?.id !== now.game?.id;
  return before.table === now.table && (before.game ?? now.game) !== null && !isOwn && !isGone;
}

/** @param {number} [gameId] The game on the table, or the last one, if left out. */
export async function review(gameId) {
  if (searching && !shown) return;
  panel.close();
  hush();
  const request = {};
  searching = request;
  const waiting = t("web.waiting.review");
  panel.open(el("p", {}, waiting), set(bar, { value: null, "aria-label": waiting }));
  announce(waiting);
  await ask({ type: "review", game_id: gameId });
  if (searching !== request) return;
  searching = null;
  if (!shown) panel.close();
  bar.remove();
}

/** The host words the commentary and the moves, so they are asked for again. */
async function translate() {
  if (!shown || !places.wanted) return;
  hasChosen = true;
  draw();
  if (shown.commentary)
    await ask({ type: "review", game_id: shown.subject.game_id, confirmed: true });
  if (places.wanted) places.go({ ...places.wanted });
}

/** The commentary comes in stages. @param {Review} commentary */
function showCommentary(commentary) {
  if (isUnwanted) return;
  const isNew = !shown?.commentary || shown.subject.game_id !== commentary.game_id;
  if (isNew) [topic, hasChosen] = [null, false];
  shown = { subject: commentary, commentary };
  topic = topicsOf(commentary).find(({ id }) => id === topic?.id) ?? null;
  hush();
  draw();
  if (isNew) chart.slider.focus();
  if (commentary.complete)
    announce(`${commentary.title} ${commentary.summary} ${commentary.habit} ${commentary.text}`);
  if (hasChosen || !(isNew || commentary.complete)) return;
  goTo(likeliest(commentary));
}

/**
 * Where a game could have gone on, or before the move that lost it, or before its costliest mistake.
 * @param {Review} review
 */
function likeliest({ cause, lessons, first_lost, last_winnable, length, way_on }) {
  if (way_on) return length;
  const [costliest] = [...lessons].sort((a, b) => b.cost - a.cost);
  const turn = first_lost === null ? null : last_winnable;
  return (cause ? turn : null) ?? costliest?.start ?? turn ?? length;
}

function draw() {
  if (!shown) return;
  const { subject, commentary } = shown;
  chart.draw(subject.length, commentary);
  const isWorking = commentary && !commentary.complete;
  set(bar, { "aria-label": t("web.waiting.review") });
  keepingFocus(() => panel.open(chart.element, isWorking && bar, body));
  part("review-title").after(el("p", { class: "subject" }, subject.title));
  drawBody();
}

/** The chart is left alone, because a finger may be on it. */
function drawBody() {
  if (!shown) return;
  const { subject, commentary } = shown;
  const lesson = topic?.plan && commentary?.lessons[topic.plan - 1];
  steps.limit(lesson || { played: [0, subject.length] });
  const label = t(lesson ? "web.review.try_again" : "web.review.retry");
  const again = button(label, retry, { class: "button primary", id: "review-retry" });
  const words = commentary && panel.words(topic ? topic.sentences : summaryOf(commentary));
  const heading =
    commentary && (topic ? titleOf(commentary, topic, openTopic) : listOf(commentary, openTopic));
  const buttons = el("div", { class: "buttons" }, ...steps.buttons(), subject.can_retry && again);
  set(panel.element, { "data-topic": topic?.id });
  keepingFocus(() =>
    fill(body, heading, ...(words ?? []), steps.choice(t("web.ways.better")), buttons, caption),
  );
}

/** @param {() => unknown} change */
function keepingFocus(change) {
  if (panel.isOpen) panel.redraw(change);
  else change();
}

/** @param {string | null} id Null for the overview. */
function openTopic(id) {
  if (!shown?.commentary) return;
  hasChosen = true;
  showStepping(false);
  const common = topicStart();
  topic = topicsOf(shown.commentary).find((each) => each.id === id) ?? null;
  goTo(topic?.after ?? common);
  drawBody();
  (topic ? document.getElementById("review-topic") : chart.slider)?.focus();
  if (topic) announce(topic.sentences.join(" "));
}

/** The last position that the one on the table has in common with the game. */
function topicStart() {
  const { way = "played", after = 0 } = places.wanted ?? {};
  return way !== "played" && topic ? topic.after : after;
}

/** @param {number} after */
function choose(after) {
  showStepping(true);
  const hadTopic = topic !== null;
  topic = null;
  goTo(after);
  if (hadTopic) drawBody();
}

/** @param {boolean} is */
function showStepping(is) {
  hasChosen ||= is;
  panel.showSteps(is);
}

/** @param {number} after */
function goTo(after) {
  if (shown) places.go({ way: "played", after });
}

/** @param {Events["position"]} event */
function showPosition(event) {
  const { game_id, title, after, plan, way, next, better, marked, heading, text } = event;
  const isKnown = shown?.subject.game_id === game_id;
  if (places.isAwaiting && !isKnown) return;
  if (!isKnown || (!shown?.commentary && shown?.subject.title !== title)) {
    [shown, topic] = [{ subject: event, commentary: null }, null];
    draw();
  }
  if (!places.isAwaiting) {
    places.wanted = { way, after };
    showStepping(true);
    const topics = shown?.commentary ? topicsOf(shown.commentary) : [];
    topic = topics.find((each) => plan && each.plan === plan) ?? null;
    drawBody();
  }
  setReviewed(event);
  board.suggest({ pile: null, move: next, better, places: marked });
  fill(caption, el("b", {}, unbroken(heading)), " ", el("span", {}, text));
  chart.point(plan ? topicStart() : (places.wanted?.after ?? after), `${heading} ${text}`);
  if (body.contains(document.activeElement) && !steps.isPlaying) announce(`${heading} ${text}`);
}

async function retry() {
  const after = topic?.plan ? topic.after : places.wanted?.after;
  if (await ask({ type: "retry", game_id: shown?.subject.game_id, after })) panel.close();
}

function leave() {
  if (searching || shown?.commentary?.complete === false) {
    isUnwanted = true;
    ask({ type: "cancel" }).then(() => {
      isUnwanted = false;
    });
  }
  [shown, topic, places.wanted, searching] = [null, null, null, null];
  steps.pause();
  set(panel.element, { "data-topic": null });
  if (model.reviewed?.trial) return;
  setReviewed(null);
  board.suggest(null);
}
