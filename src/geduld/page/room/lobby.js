/**
 * The lobby: the buttons that start a game, and the list of tables with their people. Nothing in it
 * moves while it is on the screen: rows have one height, a new table joins at the end, and a table
 * that is given up keeps its row, as a free one.
 */

/** @import { Events, SharedTable } from "../protocol.js" */

import { ask, switchTo } from "../actions.js";
import { on } from "../connection.js";
import { followLanguage, openDialog } from "../dialogs/dialog.js";
import { button, el, fill, icon, part, refill } from "../dom.js";
import { layoutOf, model, onNewLanguage, originals } from "../model.js";
import { command } from "../table/commands.js";
import { t } from "../texts.js";

/** @type {Events["tables"]} */
let overview = { tables: [], lobby: [], can_resume: false };
/** @type {Set<number>} The tables that have a row, in the order of the rows. */
const listed = new Set();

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
    for (const { number } of event.tables) listed.add(number);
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
  const numbers = overview.tables.map(({ number }) => number);
  followLanguage(openDialog("tables", t("web.room.tables"), list(numbers)), openTables);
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
      el("h2", {}, t("web.room.tables")),
      list([...listed]),
      el("p", { class: "note" }, company),
    ),
  );
}

/** @param {number[]} numbers */
function list(numbers) {
  if (!numbers.length) return el("p", {}, t("web.room.no_tables"));
  const tables = new Map(overview.tables.map((table) => [table.number, table]));
  return el("ul", { class: "tables" }, ...numbers.map((n) => row(n, tables.get(n))));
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
