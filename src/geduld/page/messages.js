/**
 * The one message on the table, and what a screen reader is told.
 *
 * A passing message answers something that the player did. A standing message says how things
 * stand, such as that the game can be finished or that the connection is lost. The first of those
 * shows whenever there is no passing one. If it `insists`, its offers are added to any other message.
 */

import { on } from "./connection.js";
import { button, el, fill, iconButton, part } from "./dom.js";
import { model, onChange, onNewLanguage, onNewPosition, ownExercise } from "./model.js";
import { t } from "./texts.js";

/**
 * Pressing an offer takes the message away, unless another is to `replace` it in a moment.
 * @typedef {[label: string, action: () => unknown, then?: "replace"]} Offer
 */

/**
 * @typedef {object} Options
 * @property {"plain" | "refusal" | "doubt" | "advice" | "good" | "waiting"} [tone]
 * @property {Offer[]} [offers]
 * @property {() => unknown} [holds] A passing message goes as soon as this is false.
 */

/** @typedef {Options & {text: string, remark?: string, insists?: boolean}} Saying */
/** @typedef {(typeof TOPICS)[number]} Topic */

/** What can stand, the most urgent first. */
const TOPICS = /** @type {const} */ (["link", "storage", "game", "offline", "reminder", "update"]);
/** These push a passing message aside. */
const URGENT = ["link", "storage"];
/** These wait for the end of a review or an exercise. */
const PATIENT = ["offline", "reminder", "update"];
const SPOKEN_KEPT = 5;
const NOTICEABLE_MS = 400;

/** @type {Saying | null} */
let passing = null;
/** @type {Map<Topic, Saying>} */
const standing = new Map();
/** @type {Set<Topic>} */
const dismissed = new Set();
/** What the player's last action has cost. It stays while that action's answer is shown. */
let price = "";
/** Whether the player has done anything since the passing message was said. */
let isOld = false;
let drawn = "";
let timer = 0;
let timesSaid = 0;
let workUnderWay = 0;
/** @type {Map<string, (text: string) => void>} */
const noticeHandlers = new Map();

export function mountMessages() {
  on("notice", ({ code, text }) => {
    if (noticeHandlers.has(code)) noticeHandlers.get(code)?.(text);
    else say(text);
    if (code.startsWith("price_of_")) price = text;
  });
  for (const type of ["click", "keydown"]) addEventListener(type, noteAction, true);
  onNewPosition(({ cause, text }) => {
    dismissed.delete("game");
    const isOtherGame = ["start", "resume", "clear"].includes(cause);
    if (passing?.tone !== "plain" || (isOld && isOtherGame && !passing.holds)) drop();
    announce(text);
  });
  let wasReviewing = false;
  onChange(() => {
    if (model.reviewed && !wasReviewing && passing?.tone === "advice") hush();
    wasReviewing = !!model.reviewed;
    dropOutdated();
    draw();
  });
  onNewLanguage(drop);
  on("hello", () => {
    if (passing?.tone === "doubt") say(t("web.link.back"));
    else if (passing?.text === t("web.link.not_sent")) hush();
  });
}

function noteAction() {
  [price, isOld] = ["", true];
}

/** Take the passing message away if it no longer holds. */
export function dropOutdated() {
  if (passing?.holds && !passing.holds()) drop();
}

/**
 * Handle a notice in some other way than by showing its text.
 * @param {string} code
 * @param {(text: string) => void} handler
 */
export function onNotice(code, handler) {
  noticeHandlers.set(code, handler);
}

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = part("spoken");
  log.append(el("p", {}, text));
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/**
 * Show and announce a passing message. Plain ones and refusals go away after time enough to read
 * them.
 * @param {string} text
 * @param {Options} options
 */
export function say(text, { tone = "plain", offers = [], holds } = {}) {
  const inDialog = [...document.querySelectorAll("dialog[open] .complaint")].at(-1);
  if (inDialog && (tone === "refusal" || tone === "doubt")) {
    fill(inDialog, text);
    return;
  }
  clearTimeout(timer);
  [passing, isOld] = [{ text, tone, offers, holds, remark: price }, false];
  if (tone !== "waiting") timesSaid++;
  if (!stays(passing)) timer = setTimeout(expire, 3000 + 50 * text.length);
  draw();
  read(passing);
}

/** A message that has pushed the cards down waits for the next move, for they will shift back. */
function expire() {
  const { state } = model;
  const [message, header] = [part("message"), part("header")];
  const pushes = message.dataset.place === "dock" && message.offsetHeight > header.offsetHeight;
  if (!passing || !pushes) return drop();
  const { holds = () => true } = passing;
  passing.holds = () => holds() && model.state.revision === state.revision;
}

/**
 * @param {Topic} topic
 * @param {Saying | null} saying What is to stand on that topic from now on.
 */
export function setStanding(topic, saying) {
  const isSame = JSON.stringify(saying) === JSON.stringify(standing.get(topic) ?? null);
  if (isSame && (topic === "game" || !dismissed.has(topic))) return;
  if (topic !== "game") dismissed.delete(topic);
  if (!saying) {
    standing.delete(topic);
    return draw();
  }
  standing.set(topic, saying);
  const isNews = topic === "game" && !saying.insists && passing?.tone === "plain";
  if (isNews || (URGENT.includes(topic) && passing?.tone !== "doubt")) hush();
  else draw();
  if (!dismissed.has(topic)) read(saying);
}

/** Whether a passing message or an urgent one is on the table. */
export function isSaying() {
  return passing !== null || URGENT.includes(firstTopic() ?? "");
}

/**
 * Let a refusal outlast the new position that some work brings.
 * @param {() => Promise<unknown>} work
 */
export async function keepingRefusal(work) {
  const before = passing;
  await work();
  if (before?.tone === "refusal") say(before.text, before);
}

/** Take the passing message away, unless it is the price of what is about to be shown. */
export function hush() {
  if (passing?.text !== price) drop();
}

function drop() {
  clearTimeout(timer);
  passing = null;
  draw();
}

/** Take away the message that the player sees. */
export function dismiss() {
  const topic = !passing && firstTopic();
  if (topic) dismissed.add(topic);
  hush();
}

/**
 * Say that something is being worked on, if it takes long enough to notice. This never replaces
 * what was said since the work began, because that may be its result.
 * @template Result
 * @param {string} text
 * @param {Promise<Result>} work
 * @param {{offers?: Options["offers"], after?: number}} options `after` is in milliseconds.
 */
export async function whileWaiting(text, work, { offers = [], after = NOTICEABLE_MS }) {
  const before = timesSaid;
  const delay = setTimeout(() => {
    if (timesSaid === before && passing?.tone !== "waiting") say(text, { tone: "waiting", offers });
  }, after);
  workUnderWay++;
  try {
    return await work;
  } finally {
    clearTimeout(delay);
    if (--workUnderWay === 0 && passing?.tone === "waiting") drop();
  }
}

/** @param {Saying} saying */
function stays({ tone = "plain", offers = [] }) {
  return offers.length > 0 || !["plain", "refusal"].includes(tone);
}

/** @param {Saying} saying */
function read({ text, offers = [] }) {
  const labels = offers.map(([label]) => label).join(", ");
  announce(labels ? `${text} ${t("web.offers", { labels })}` : text);
}

function firstTopic() {
  const isBusy = model.reviewed || ownExercise();
  return TOPICS.find(
    (topic) => standing.has(topic) && !dismissed.has(topic) && !(isBusy && PATIENT.includes(topic)),
  );
}

/** A message that is on the table already is left alone, so that no press on it is lost. */
function draw() {
  const first = firstTopic();
  const [topic, lasting] = [passing ? null : first, first && standing.get(first)];
  const saying = passing ?? lasting;
  const all = [...(saying?.offers ?? []), ...((lasting?.insists && lasting.offers) || [])];
  const offers = [...new Map(all.map((offer) => [offer[0], offer])).values()];
  const wanted = JSON.stringify([passing && timesSaid, saying, offers]);
  if (wanted === drawn) return;
  drawn = wanted;
  const hadFocus = part("message").contains(document.activeElement);
  fill(part("message"), saying && toast({ ...saying, offers }, topic));
  if (hadFocus) part("board").focus();
}

/** @param {Saying} saying @param {Topic | null} [topic] */
function toast(saying, topic) {
  const buttons = (saying.offers ?? []).map(([label, action, then]) =>
    button(label, () => {
      if (topic && topic !== "game") dismissed.add(topic);
      if (!then) hush();
      action();
    }),
  );
  const isLasting = topic || stays(saying);
  const element = el(
    "div",
    { class: "toast", "data-tone": saying.tone, "data-topic": topic },
    el("p", {}, saying.text, saying.remark && el("small", {}, " ", saying.remark)),
    buttons.length > 0 && el("div", { class: "offers" }, ...buttons),
    isLasting && iconButton("close", t("web.dismiss"), dismiss),
  );
  if (!isLasting) element.addEventListener("click", dismiss);
  return element;
}
