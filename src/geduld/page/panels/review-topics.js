/** What a review has to say: its summary with a list of topics, and each topic on its own. */

/** @import { Review } from "../protocol.js" */

import { button, el, fill, iconButton } from "../dom.js";
import { t, unbroken } from "../texts.js";

/**
 * @typedef {object} Topic A costly decision, the loss of the game, the cards that block it, or
 *   the way on.
 * @property {string} id
 * @property {string} sign
 * @property {string} label For the list.
 * @property {string} title
 * @property {string} note
 * @property {string} [span] The moves that it is about.
 * @property {string[]} sentences
 * @property {number} after The position that it begins with.
 * @property {number | null} plan The number under which the host keeps its better plan.
 */

/** @param {Review} review @returns {Topic[]} */
export function topicsOf({ lessons, first_lost, last_winnable, text, blocked, way_on, length }) {
  /** @type {Topic[]} */
  const topics = lessons.map(({ title, span, note, sentences, start }, n) => ({
    id: `${n + 1}`,
    sign: `${n + 1}`,
    label: t("web.review.move", { move: start + 1 }),
    title,
    note,
    span,
    sentences,
    after: start,
    plan: n + 1,
  }));
  const wayOn = {
    id: "way-on",
    sign: "➜",
    label: t("web.ways.way_on"),
    title: t("web.ways.way_on"),
    note: t("web.review.after", { move: length }),
    sentences: [`${text} ${way_on}`],
    after: length,
    plan: null,
  };
  if (first_lost === null) return way_on ? [...topics, wayOn] : topics;
  const turn = {
    id: "turn",
    sign: "✕",
    label: t("web.review.turning_point"),
    title: t("web.review.turning_point"),
    note: t("web.review.lost_from", { move: first_lost }),
    sentences: [text],
    after: last_winnable ?? first_lost,
    plan: null,
  };
  if (!blocked) return [...topics, turn];
  const deadlock = {
    id: "blocked",
    sign: "⇄",
    label: t("web.review.blocked"),
    title: t("web.review.blocked"),
    note: t("web.review.after", { move: blocked.after }),
    sentences: [blocked.text],
    after: blocked.after,
    plan: null,
  };
  return [...topics, turn, deadlock];
}

/** @param {Review} review @param {(id: string) => void} open */
export function listOf(review, open) {
  const entry = (/** @type {Topic} */ { id, sign, label, note }) =>
    el(
      "li",
      {},
      fill(
        button("", () => open(id), { class: "button topic", id: `review-topic-${id}` }),
        mark(id, sign),
        el("span", {}, label, " ", el("small", {}, note)),
      ),
    );
  const topics = topicsOf(review);
  const list = { class: "topics", "aria-label": t("web.review.topics") };
  return topics.length > 0 && el("ul", list, ...topics.map(entry));
}

/** @param {Review} review */
export function summaryOf({ first_lost, cause, summary, text, habit, way_on }) {
  if (way_on) return [`${text} ${way_on}`, summary, habit];
  const hasTurn = first_lost !== null && cause !== "deal";
  return [`${summary} ${hasTurn ? "" : text}`, habit];
}

/** @param {Review} review @param {Topic} topic @param {(id: string | null) => void} open */
export function titleOf(review, topic, open) {
  const topics = topicsOf(review);
  const next = topics[topics.findIndex(({ id }) => id === topic.id) + 1];
  const note = topic.span ? `${topic.span}: ${topic.note}` : topic.note;
  return el(
    "div",
    { class: "topic-title" },
    iconButton("chart", t("web.review.overview"), () => open(null), { id: "review-overview" }),
    el(
      "h3",
      { id: "review-topic", tabindex: -1 },
      topic.title,
      " ",
      el("small", {}, unbroken(note)),
    ),
    button(t("web.review.onwards"), () => open(next?.id ?? null), {
      id: "review-onwards",
      icon: "next",
    }),
  );
}

/** @param {string} id @param {string} sign */
function mark(id, sign) {
  return el("b", { class: "mark", "data-topic": id, "aria-hidden": true }, sign);
}
