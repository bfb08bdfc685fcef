/**
 * The lobby: the buttons that start a game, and the list of open races and of tables with their
 * people. Nothing in it moves while it is on the screen: rows have one height, a new one joins at
 * the end, and a table that is given up keeps its row, as a free one. So does a race that has begun.
 */

/** @import { Events, SharedTable } from "../protocol.js" */

import { ask, switchTo } from "../actions.js";
import { on } from "../connection.js";
import { followLanguage, openDialog } from "../dialogs/dialog.js";
import { button, el, fill, icon, part, refill } from "../dom.js";
import { layoutOf, model, onNewLanguage, originals } from "../model.js";
import { command } from "../table/commands.js";
import { t } from "../texts.js";
import { openRaceChoice, raceRow } from "./race/opening.js";

/** @type {Events["tables"]} */
let overview = { tables: [], races: [], lobby: [], can_resume: false };
/** @type {Map<string, () => HTMLElement>} How to draw each row, in the order of the rows. */
const listed = new Map();

export function mountLobby() {
  /** @type {number | null | undefined} */
  let seat;
  let isArriving = false;
  on("state", ({ table }) => {
    if (table === seat) return;
    listed.clear();
    fill(part("lobby"));
    if (seat !== undefined && table !== null) moveFocusTo("board");
    isArriving = seat !== undefined;
    seat = table;
  });
  on("tables", (event) => {
    overview = event;
    if (model.state.table !== null) return openTables();
    if (document.hidden) listed.clear();
    for (const [key, draw] of rows()) listed.set(key, draw);
    draw();
    if (isArriving) moveFocusTo("lobby-title");
    isArriving = false;
  });
  onNewLanguage(() => seat === null && draw());
}

/** Someone who is typing keeps the focus, or their next keys would act on the table. */
function moveFocusTo(/** @type {string} */ id) {
  if (!document.querySelector("input:focus")) part(id).focus();
}

function openTables() {
  followLanguage(openDialog("tables", t("web.room.tables"), list(rows())), openTables);
}

/** The present rows. One that a later overview does not replace is drawn as closed or free. */
function rows() {
  /** @type {typeof listed} */
  const found = new Map();
  const source = overview;
  for (const race of source.races)
    found.set(`race ${race.id}`, () => raceRow(race, source === overview));
  for (const table of source.tables)
    found.set(`table ${table.number}`, () => row(table.number, source === overview ? table : {}));
  return found;
}

function draw() {
  const games = originals().map(({ name, title }) =>
    button(t("web.play_other", { game: title }), () => switchTo(name), {
      class: "button primary",
      id: `play-${name}`,
    }),
  );
  const more = /** @type {const} */ (["daily", "patiences", "ranking", "resume"]).map((name) => {
    const { label, run, icon } = command(name);
    const isIdle = name === "resume" && !overview.can_resume;
    return button(label, run, { icon, id: `lobby-${name}`, "data-idle": isIdle });
  });
  const race = button(t("web.race.title"), () => openRaceChoice(overview.races), {
    icon: "finish",
    id: "lobby-race",
  });
  const welcome = t("web.room.welcome", { name: model.hello.name ?? "" });
  const company = t("web.room.in_lobby", { names: overview.lobby.join(", ") });
  refill(
    part("lobby"),
    el(
      "section",
      {},
      el("h2", { id: "lobby-title", tabindex: -1 }, welcome),
      el("div", { class: "buttons" }, ...games),
      el("div", { class: "ways-in" }, ...more),
    ),
    el(
      "section",
      {},
      el("div", { class: "over-tables" }, el("h2", {}, t("web.room.tables")), race),
      list(listed),
      el("p", { class: "note" }, company),
    ),
  );
}

/** @param {typeof listed} entries */
function list(entries) {
  if (!entries.size) return el("p", {}, t("web.room.no_tables"));
  return el("ul", { class: "tables" }, ...[...entries.values()].map((draw) => draw()));
}

/** @param {number} number @param {Partial<SharedTable>} table */
function row(number, { game, player, running, moves = 0, present = [] } = {}) {
  const title = [t("web.room.table", { number }), game && layoutOf(game).title];
  const count = `${moves} ${t("web.figures.moves", { count: moves })}`;
  const state = running ? `${t("web.room.plays", { name: player ?? "" })} · ${count}` : null;
  const sit = () => {
    document.querySelector("dialog")?.close();
    return ask({ type: "table", number });
  };
  const label = t(running && player !== model.hello.name ? "web.room.watch" : "web.room.sit");
  return el(
    "li",
    {},
    fill(
      button(label, sit, { id: `sit-${number}`, class: "item" }),
      el("b", {}, title.filter(Boolean).join(" · ")),
      el("small", {}, state ?? t("web.room.free")),
      el("small", {}, present.length > 0 && t("web.room.present", { names: present.join(", ") })),
      el("span", { class: "way" }, label, icon("next")),
    ),
  );
}
