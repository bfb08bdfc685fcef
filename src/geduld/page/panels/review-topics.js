/** What a review has to say: its summary with a list of topics, and each topic on its own. */

/** @import { Review } from "../protocol.js" */

import { button, el, fill, iconButton } from "../dom.js";
import { t } from "../texts.js";

/**
 * @typedef {object} Topic A costly decision, the loss of the game, or the cards that block it.
 * @property {string} id
 * @property {string} sign
 * @property {string} label For the list.
 * @property {string} title
 * @property {string} note
 * @property {string[]} sentences
 * @property {number} after The position that it begins with.
 * @property {number | null} plan The number under which the host keeps its better plan.
 */

/** @param {Review} review @returns {Topic[]} */
export function topicsOf({ lessons, first_lost, last_winnable, text, blocked }) {
  /** @type {Topic[]} */
  const topics = lessons.map(({ title, note, sentences, start }, n) => ({
    id: `${n + 1}`,
    sign: `${n + 1}`,
    label: t("web.review.move", { move: start + 1 }),
    title,
    note,
    sentences,
    after: start,
    plan: n + 1,
  }));
  if (first_lost === null) return topics;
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
export function summaryOf({ first_lost, cause, summary, text, habit }) {
  const hasTurn = first_lost !== null && cause !== "deal";
  return [`${summary} ${hasTurn ? "" : text}`, habit];
}

/** @param {Review} review @param {Topic} topic @param {(id: string | null) => void} open */
export function titleOf(review, topic, open) {
  const topics = topicsOf(review);
  const next = topics[topics.findIndex(({ id }) => id === topic.id) + 1];
  return el(
    "div",
    { class: "topic-title" },
    iconButton("chart", t("web.review.overview"), () => open(null), { id: "review-overview" }),
    el("h3", { id: "review-topic", tabindex: -1 }, topic.title, " ", el("small", {}, topic.note)),
    button(t("web.review.onwards"), () => open(next?.id ?? null), { id: "review-onwards" }),
  );
}

/** @param {string} id @param {string} sign */
function mark(id, sign) {
  return el("b", { class: "mark", "data-topic": id, "aria-hidden": true }, sign);
}
