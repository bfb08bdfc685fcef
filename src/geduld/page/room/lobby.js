/** The lobby: the list of tables with their people, and the buttons that start a game. */

/** @import { Events, SharedTable } from "../protocol.js" */

import { ask, switchTo } from "../actions.js";
import { on } from "../connection.js";
import { followLanguage, openDialog } from "../dialogs/dialog.js";
import { button, el, part, refill } from "../dom.js";
import { layoutOf, model, originals } from "../model.js";
import { command } from "../table/commands.js";
import { t } from "../texts.js";

/** @type {Pick<Events["tables"], "tables" | "lobby">} */
let overview = { tables: [], lobby: [] };

export function mountLobby() {
  on("tables", (event) => {
    overview = event;
    if (model.state.table === null) draw();
    else openTables();
  });
  on("settings", () => model.state.table === null && draw());
  /** @type {number | null | undefined} */
  let seat;
  on("state", ({ table }) => {
    if (table === seat) return;
    if (table === null) draw();
    if (seat !== undefined) part(table === null ? "lobby-title" : "board").focus();
    seat = table;
  });
}

function openTables() {
  followLanguage(openDialog("tables", t("web.room.tables"), list()), openTables);
}

function draw() {
  const games = originals().map(({ name, title }) =>
    button(t("web.play_other", { game: title }), () => switchTo(name), {
      class: "button primary",
      id: `play-${name}`,
    }),
  );
  const more = /** @type {const} */ (["patiences", "resume", "ranking"]).map((name) => {
    const { label, run, icon } = command(name);
    return button(label, run, { icon, id: `lobby-${name}` });
  });
  refill(
    part("lobby"),
    el(
      "section",
      {},
      el(
        "h2",
        { id: "lobby-title", tabindex: -1 },
        t("web.room.welcome", { name: model.hello.name ?? "" }),
      ),
      el("div", { class: "buttons" }, ...games, ...more),
      overview.lobby.length > 0 &&
        el("p", { class: "note" }, t("web.room.in_lobby", { names: overview.lobby.join(", ") })),
    ),
    el("section", {}, el("h2", {}, t("web.room.tables")), list()),
  );
}

function list() {
  if (!overview.tables.length) return el("p", {}, t("web.room.no_tables"));
  return el("ul", { class: "rows" }, ...overview.tables.map(row));
}

/** @param {SharedTable} table */
function row({ number, game, player, running, moves, present }) {
  const details = [
    running ? t("web.room.plays", { name: player ?? "" }) : t("web.room.free"),
    running && `${moves} ${t("web.figures.moves", { count: moves })}`,
    present.length > 0 && t("web.room.present", { names: present.join(", ") }),
  ];
  const sit = () => {
    document.querySelector("dialog")?.close();
    return ask({ type: "table", number });
  };
  const label = t(running && player !== model.hello.name ? "web.room.watch" : "web.room.sit");
  return el(
    "li",
    {},
    el(
      "div",
      { id: `table-${number}` },
      el("b", {}, `${t("web.room.table", { number })} · ${layoutOf(game).title}`),
      el("small", {}, details.filter(Boolean).join(" · ")),
    ),
    button(label, sit, { id: `sit-${number}`, "aria-describedby": `table-${number}` }),
  );
}
