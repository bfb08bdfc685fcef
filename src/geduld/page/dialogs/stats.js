/** Statistics: rank and EP, a chart of the last games, and the figures for each variant. */

/** @import { Stats } from "../protocol.js" */

import { ask } from "../actions.js";
import { button, el, svg } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { model, variantName } from "../model.js";
import { date, duration, t } from "../texts.js";
import { costsSection, mountCosts } from "./costs.js";
import { followLanguage, grid, openDialog } from "./dialog.js";
import { onReport, renew } from "./reports.js";

const COLUMNS = ["played", "won", "streak", "best_streak", "best_time", "points"];
const PLOT = { left: 42, right: 412, top: 10, bottom: 110, marks: 122 };

export function mountStats() {
  onReport("stats", draw);
  mountCosts();
}

/** @param {Stats} stats */
function draw(stats) {
  const results = stats.recent.length
    ? [el("h3", {}, t("web.stats.chart")), chart(stats), figures(stats)]
    : [el("p", {}, t("web.stats.none"))];
  const costs = costsSection(stats.costs);
  /** @param {"games" | "ranking"} type @param {string} icon */
  const leadTo = (type, icon) =>
    button(t(`web.command.${type}`), async () => (await ask({ type })) && dialog.close(), { icon });
  const dialog = openDialog(
    "stats",
    t("web.command.stats"),
    rank(stats),
    model.hello.shared && leadTo("ranking", "ranking"),
    ...results,
    costs,
    stats.uncounted > 0 &&
      el(
        "div",
        { class: "apart" },
        el("p", { class: "note" }, t("web.stats.uncounted", { count: stats.uncounted })),
        leadTo("games", "history"),
      ),
  );
  followLanguage(dialog, () => renew(dialog, { type: "stats" }));
}

/** @param {Stats} stats */
function rank({ points, title, next_title, next_points, daily_streak }) {
  const ahead =
    next_points && t("web.stats.next", { points: next_points - points, title: next_title ?? "" });
  return el(
    "div",
    { class: "rank" },
    el("p", {}, el("b", {}, title), el("b", {}, `${points} ${t("web.figures.points")}`)),
    !!ahead && el("progress", { max: next_points, value: points, "aria-label": ahead }),
    el(
      "p",
      { class: "note" },
      el("span", {}, ahead || ""),
      t("web.stats.daily", { count: daily_streak }),
    ),
  );
}

/** @param {Stats} stats */
function figures({ rows }) {
  const labels = COLUMNS.map((name) => t(`web.stats.${name}`));
  const cells = rows.map((row) => [
    el("span", {}, variantName(row), " ", el("small", {}, rulesInWords(row.game, row.rules))),
    ...[
      `${row.played}`,
      `${row.won} (${Math.round((100 * row.won) / row.played)}\u00a0%)`,
      `${row.streak}`,
      `${row.best_streak}`,
      row.best_seconds === null ? "–" : duration(row.best_seconds),
      `${row.points}`,
    ].map((figure, n) => el("span", { "data-label": labels[n] }, figure)),
  ]);
  const table = grid(t("web.command.stats"), [t("web.stats.game"), ...labels], cells);
  return el("div", { class: "tallies" }, table);
}

/**
 * The share of wins as it grew over the last games, above a mark for each result.
 * @param {Stats} stats
 */
function chart({ recent }) {
  const { left, right, top, bottom, marks } = PLOT;
  const step = (right - left) / Math.max(recent.length, 10);
  const x = (/** @type {number} */ n) => left + (n + 0.5) * step;
  const y = (/** @type {number} */ share) => bottom - share * (bottom - top);
  const winsIn = (/** @type {number} */ count) =>
    recent.slice(0, count).filter(({ won }) => won).length;
  const line = recent.map((_, n) => `${x(n)},${y(winsIn(n + 1) / (n + 1))}`);

  const rules = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "rule", d: `M${left} ${y(share)}H${right}` }),
    svg("text", { x: left - 5, y: y(share) + 3 }, `${share * 100} %`),
  ]);
  const results = recent.map((result, n) => {
    const state = result.won ? "won" : "lost";
    const words = [variantName(result), t(`web.games.${state}`), date(result.finished)].join(" · ");
    const attributes = { class: state, cx: x(n), cy: marks, r: Math.min(4, step * 0.36) };
    return svg("circle", attributes, svg("title", {}, words));
  });
  const summary = t("web.stats.summary", { won: winsIn(recent.length), count: recent.length });
  const picture = svg(
    "svg",
    { class: "chart", viewBox: "0 0 420 130", role: "img", "aria-label": summary },
    ...rules,
    svg("polygon", {
      points: [`${x(0)},${bottom}`, ...line, `${x(recent.length - 1)},${bottom}`].join(" "),
    }),
    svg("polyline", { points: [line[0], ...line].join(" ") }),
    ...results,
  );
  return el("figure", {}, picture, el("figcaption", { class: "note" }, summary));
}
