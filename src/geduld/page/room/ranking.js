/** The rankings: a day's attempts, a week's table, and who has the most EP. */

/** @import { Child } from "../dom.js" */
/** @import { DayBoard, Events, Placed, WeekBoard } from "../protocol.js" */

import { withParts } from "../deferred.js";
import { choice, followLanguage, grid, openDialog } from "../dialogs/dialog.js";
import { onReport, renew } from "../dialogs/reports.js";
import { button, el, iconButton } from "../dom.js";
import { onNotice, say } from "../messages.js";
import { layoutOf } from "../model.js";
import { offers } from "../table/commands.js";
import { duration, t } from "../texts.js";

/** @typedef {Events["ranking"]} Ranking */
/** @typedef {{day?: string, week?: boolean, page?: number}} Wish */

const VIEWS = ["day", "week", "overall"];
const NOTHING = "–";
/** Whether the ranking by EP is meant. It comes together with today's. */
let isOverall = false;

export function mountRanking() {
  onReport("ranking", draw);
  for (const code of ["placed", "placed_alone", "unplaced", "too_late", "day_is_over"]) {
    const tone = code.startsWith("placed") ? "good" : "advice";
    onNotice(code, (text) => say(text, { tone, offers: offers("ranking") }));
  }
}

/** @param {Ranking} ranking */
function draw(ranking) {
  const { overall, week, day, page } = ranking;
  isOverall &&= !!overall && !!document.querySelector("#dialog-ranking[open]");
  /** @param {Wish} wish @returns {unknown} */
  const show = (wish) => renew(dialog, { type: "ranking", ...wish });
  /** @param {string} view */
  const choose = (view) => {
    isOverall = view === "overall";
    show(isOverall ? {} : { day, week: view === "week" });
  };
  const views = choice(
    "ranking-view",
    t("web.games.show"),
    VIEWS.map((view) => [view, t(`web.ranking.${view}`)]),
    isOverall ? "overall" : week ? "week" : "day",
    choose,
  );
  const content = isOverall ? [byPoints(overall ?? [])] : ofPeriod(ranking, show);
  const dialog = openDialog("ranking", t("web.command.ranking"), views, ...content);
  followLanguage(dialog, () => show(isOverall ? {} : { day, week, page }));
}

/** @param {NonNullable<Ranking["overall"]>} leaders */
function byPoints(leaders) {
  if (!leaders.length) return el("p", { class: "note" }, t("web.ranking.none"));
  const rows = leaders.map((row) => [placed(row), row.title, `${row.points}`]);
  return table(t("web.ranking.overall"), ["rank", "points"], rows);
}

/** @param {Ranking} ranking @param {(wish: Wish) => unknown} show */
function ofPeriod(ranking, show) {
  const { week, day, earlier, later, page, pages, labels } = ranking;
  /** @param {string | null} other */
  const toDay = (other) => other && (() => show({ day: other, week }));
  /** @param {number} other */
  const toPage = (other) => other >= 0 && other < pages && (() => show({ day, week, page: other }));
  const turning = pager(
    "page",
    labels.page,
    [labels.previous, toPage(page - 1)],
    [labels.next, toPage(page + 1)],
  );
  return [
    pager("period", ranking.period, [labels.earlier, toDay(earlier)], [labels.later, toDay(later)]),
    pages > 1 && turning,
    ...ranking.days.flatMap(ofDay),
    ...ranking.weeks.flatMap(ofWeek),
    ...ranking.notes.map((note) => el("p", { class: "note" }, note)),
  ];
}

/**
 * @param {string} name
 * @param {string} text
 * @param {[label: string, go: (() => unknown) | "" | false | null][]} ways Back, and on.
 */
function pager(name, text, ...ways) {
  const [back, on] = ways.map(([label, go], n) => {
    const way = n ? "next" : "previous";
    const attributes = { id: `${name}-${way}`, "aria-disabled": !go };
    return iconButton(way, label, go || (() => {}), attributes);
  });
  return el("div", { class: "pager" }, back, el("b", { id: name, role: "status" }, text), on);
}

/** @param {DayBoard} board */
function ofDay(board) {
  const rows = board.lines.map((line) => [
    el("div", {}, comparing(board, line), line.remark && el("small", {}, line.remark)),
    line.seconds === null ? NOTHING : duration(line.seconds),
    `${line.moves ?? NOTHING}`,
  ]);
  return section(board, ["time", "moves"], rows);
}

/**
 * Once both games have ended, a name is the way to the comparison.
 * @param {DayBoard} board
 * @param {DayBoard["lines"][number]} line
 */
function comparing({ own_game: game_id }, line) {
  if (game_id === null || line.own || !line.ended) return placed(line);
  const compare = withParts((parts) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    return parts.compare({ game_id, rival: line.name });
  });
  return button(label(line), compare, { class: "rival" });
}

/** @param {WeekBoard} board */
function ofWeek(board) {
  const rows = board.lines.map((line) => [
    el("div", {}, placed(line), el("small", {}, line.remark)),
    `${line.points}`,
    line.wins ? duration(line.seconds) : NOTHING,
  ]);
  return section(board, ["score", "time"], rows);
}

/** @param {DayBoard | WeekBoard} board @param {string[]} columns @param {Child[][]} rows */
function section({ game, players }, columns, rows) {
  const { title } = layoutOf(game);
  return [el("h3", {}, `${title} · ${players}`), table(title, columns, rows)];
}

/** @param {string} caption @param {string[]} columns After the name. @param {Child[][]} rows */
function table(caption, columns, rows) {
  const headings = ["name", ...columns].map((column) => t(`web.ranking.${column}`));
  return grid(caption, headings, rows);
}

/** @param {Placed} row */
function placed(row) {
  return el("span", { class: row.own && "own-place" }, label(row));
}

/** @param {Placed} row */
function label({ place, name, own }) {
  return `${place ? `${place}. ` : ""}${own ? t("web.ranking.you", { name }) : name}`;
}
