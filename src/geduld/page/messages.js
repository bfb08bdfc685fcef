/**
 * The one message on the table, and what a screen reader is told.
 *
 * A passing message answers something that the player did. A standing message says how the game
 * stands, such as that it can be finished. It shows whenever there is no passing one. If
 * it `insists`, its offers are added to any passing message.
 */

import { on } from "./connection.js";
import { button, el, fill, iconButton, part } from "./dom.js";
import { onNewLanguage, onNewPosition } from "./model.js";
import { t } from "./texts.js";

/**
 * @typedef {object} Options
 * @property {"plain" | "refusal" | "doubt" | "advice" | "good" | "waiting"} [tone]
 * @property {[label: string, action: () => unknown][]} [offers]
 */

/** @typedef {Required<Options> & {text: string, insists?: boolean}} Saying */

const SPOKEN_KEPT = 5;
const NOTICEABLE_MS = 400;

/** @type {Saying | null} */
let passing = null;
/** @type {Saying | null} */
let standing = null;
let isStandingDismissed = false;
let timer = 0;
let timesSaid = 0;
let workUnderWay = 0;
/** @type {Map<string, (text: string) => void>} */
const noticeHandlers = new Map();

export function mountMessages() {
  on("notice", ({ code, text }) => {
    if (noticeHandlers.has(code)) noticeHandlers.get(code)?.(text);
    else say(text);
  });
  onNewPosition(({ text }) => {
    isStandingDismissed = false;
    if (passing?.tone !== "plain") hush();
    announce(text);
  });
  onNewLanguage(hush);
  on("hello", () => passing?.tone === "doubt" && say(t("web.link.back")));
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
export function say(text, { tone = "plain", offers = [] } = {}) {
  const inDialog = [...document.querySelectorAll("dialog[open] .complaint")].at(-1);
  if (inDialog && (tone === "refusal" || tone === "doubt")) {
    fill(inDialog, text);
    return;
  }
  clearTimeout(timer);
  passing = { text, tone, offers };
  if (tone !== "waiting") timesSaid++;
  if (!stays(passing)) timer = setTimeout(hush, 3000 + 50 * text.length);
  draw();
  read(passing);
}

/** @param {Saying | null} saying What is to stand from now on. */
export function setStanding(saying) {
  if (JSON.stringify(saying) === JSON.stringify(standing)) return;
  standing = saying;
  if (saying && !saying.insists && passing?.tone === "plain") hush();
  else draw();
  if (saying && !isStandingDismissed) read(saying);
}

/** Whether a passing message is on the table. */
export function isSaying() {
  return passing !== null;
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

/** Take the passing message away. */
export function hush() {
  clearTimeout(timer);
  passing = null;
  draw();
}

/** Take away the message that the player sees. */
export function dismiss() {
  isStandingDismissed ||= !passing;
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
    if (--workUnderWay === 0 && passing?.tone === "waiting") hush();
  }
}

/** @param {Saying} saying */
function stays({ tone, offers }) {
  return offers.length > 0 || !["plain", "refusal"].includes(tone);
}

/** @param {Saying} saying */
function read({ text, offers }) {
  const labels = offers.map(([label]) => label).join(", ");
  announce(labels ? `${text} ${t("web.offers", { labels })}` : text);
}

function draw() {
  const lasting = isStandingDismissed ? null : standing;
  const saying = passing ?? lasting;
  const offers = new Map([...(saying?.offers ?? []), ...(lasting?.insists ? lasting.offers : [])]);
  const hadFocus = part("message").contains(document.activeElement);
  fill(part("message"), saying && toast({ ...saying, offers: [...offers] }));
  if (hadFocus) part("board").focus();
}

/** @param {Saying} saying */
function toast(saying) {
  const buttons = saying.offers.map(([label, action]) =>
    button(label, () => {
      hush();
      action();
    }),
  );
  const element = el(
    "div",
    { class: "toast", "data-tone": saying.tone },
    el("p", {}, saying.text),
    buttons.length > 0 && el("div", { class: "offers" }, ...buttons),
    stays(saying) && iconButton("close", t("web.dismiss"), dismiss),
  );
  if (!stays(saying)) element.addEventListener("click", dismiss);
  return element;
}
