/** The deal of the day: today's, and a calendar in which earlier days can be made up for. */

/** @import { Events } from "../protocol.js" */

import { ask } from "../actions.js";
import { button, el, iconButton, set } from "../dom.js";
import { layoutOf, model } from "../model.js";
import { wayToAccount } from "../room/guests.js";
import { dayName, language, t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { gameChoice } from "./patiences.js";
import { onReport, renew } from "./reports.js";

/** @typedef {Events["calendar"]} Calendar */

const RESULTS = ["won", "open", "lost"];
/** Every month gets this many rows, so that its arrows stay under the finger. */
const MOST_WEEKS = 6;
const WEEK = [0, 1, 2, 3, 4, 5, 6];

export function mountCalendar() {
  onReport("calendar", draw);
}

/** @param {Calendar} calendar */
function draw(calendar) {
  const { game, level, month, streak } = calendar;
  /** @param {string} day */
  const play = (day) => {
    dialog.close();
    return ask({ type: "daily", game, day }, t("web.waiting.deal"));
  };
  /** @param {string} game @param {string} month @returns {unknown} */
  const show = (game, month) => renew(dialog, { type: "calendar", game, month });
  const notes = [
    t(model.hello.shared ? "web.calendar.note_shared" : "web.calendar.note"),
    level && t("web.calendar.level", { level }),
  ];
  const legend = RESULTS.map((result) =>
    el("li", {}, el("i", { "data-result": result }), t(`web.calendar.${result}`)),
  );
  const dialog = openDialog(
    "calendar",
    t("web.command.daily"),
    calendar.last < calendar.today ? forGuests(calendar, play) : todayButton(calendar, play),
    gameChoice("calendar-game", game, (name) => show(name, month)),
    el(
      "div",
      { class: "calendar" },
      monthBar(calendar, (other) => show(game, other)),
      days(calendar, play),
    ),
    el("ul", { class: "results note", "aria-hidden": true }, ...legend),
    el("p", { class: "streak" }, t("web.calendar.streak", { count: streak })),
    el("p", { class: "note" }, notes.filter(Boolean).join(" ")),
  );
  followLanguage(dialog, () => draw(calendar));
}

/** @param {Calendar} calendar @param {(day: string) => unknown} play */
function todayButton({ game, today, days: results }, play) {
  const label = t("web.today.title", { game: layoutOf(game).title });
  const attributes = { id: "today", class: "button primary", icon: "sun" };
  const element = button(label, () => play(today), attributes);
  element.append(el("small", {}, t(`web.today.${results[today] ?? "new"}`)));
  return element;
}

/** @param {Calendar} calendar @param {(day: string) => unknown} play */
function forGuests({ last }, play) {
  const attributes = { id: "yesterday", class: "button primary" };
  const ways = [
    button(t("web.room.yesterday"), () => play(last), attributes),
    ...wayToAccount().map(([label, open]) => button(label, open)),
  ];
  const why = el("p", { class: "note" }, t("web.room.not_today"));
  return el("div", { class: "for-guests" }, why, el("div", { class: "buttons" }, ...ways));
}

/** @param {Calendar} calendar @param {(month: string) => unknown} show */
function monthBar({ month, first, today }, show) {
  /** @param {"previous" | "next"} way @param {number} by */
  const turn = (way, by) => {
    const other = dayOf(month, 1, by).toISOString().slice(0, 7);
    const isOffered = first.slice(0, 7) <= other && other <= today.slice(0, 7);
    const go = () => isOffered && show(other);
    const attributes = { id: `month-${way}`, "aria-disabled": !isOffered, "data-repeats": true };
    return iconButton(way, t(`web.calendar.${way}`), go, attributes);
  };
  const name = spelt(dayOf(month, 1), { month: "long", year: "numeric" });
  return el(
    "div",
    { class: "pager" },
    turn("previous", -1),
    el("b", { id: "month", role: "status" }, name),
    turn("next", 1),
  );
}

/**
 * A month's days in weeks that begin on Monday.
 * @param {Calendar} calendar
 * @param {(day: string) => unknown} play
 */
function days({ month, first, last, today, days: results }, play) {
  const monday = 1 - ((dayOf(month, 1).getUTCDay() + 6) % 7);
  const length = dayOf(month, 0, 1).getUTCDate();

  /** @param {number} number */
  const cell = (number) => {
    if (number < 1 || number > length) return el("td");
    const day = dayOf(month, number).toISOString().slice(0, 10);
    const result = results[day];
    const label = [dayName(day), result && t(`web.calendar.${result}`)].filter(Boolean).join(", ");
    const choose = button(`${number}`, () => play(day), {
      class: "day",
      id: `day-${day}`,
      disabled: day < first || day > last,
      "data-result": result,
      "aria-label": label,
    });
    return el("td", {}, day === today ? set(choose, { "aria-current": "date" }) : choose);
  };
  const weekdays = WEEK.map((n) =>
    el("th", { scope: "col" }, spelt(dayOf(month, monday + n), { weekday: "short" }).slice(0, 2)),
  );
  const weeks = Array.from({ length: MOST_WEEKS }, (_, week) =>
    el("tr", {}, ...WEEK.map((n) => cell(monday + 7 * week + n))),
  );
  return el(
    "table",
    { "aria-labelledby": "month" },
    el("thead", {}, el("tr", {}, ...weekdays)),
    el("tbody", {}, ...weeks),
  );
}

/**
 * The host names the days. They are handled in UTC, so that the browser's zone cannot shift them.
 * @param {string} month Such as `2026-12`.
 * @param {number} number May lie outside the month.
 * @param {number} monthsLater
 */
function dayOf(month, number, monthsLater = 0) {
  const [year, ofYear] = month.split("-").map(Number);
  return new Date(Date.UTC(year, ofYear - 1 + monthsLater, number));
}

/** @param {Date} day @param {Intl.DateTimeFormatOptions} parts */
function spelt(day, parts) {
  return day.toLocaleDateString(language, { ...parts, timeZone: "UTC" });
}
