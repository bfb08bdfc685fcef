/** The player's games, a page at a time, and the ways to bring games in and to back them up. */

/** @import { Events } from "../protocol.js" */

import { button, el, iconButton } from "../dom.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { openBackup } from "./backup.js";
import { choice, followLanguage, openDialog } from "./dialog.js";
import { gameRow } from "./game-row.js";
import { openImport } from "./records.js";
import { onReport, renew } from "./reports.js";

export function mountGames() {
  onReport("games", draw);
}

/** @param {Events["games"]} list */
function draw({ games, page, more, only_unfinished, unfinished }) {
  /** @param {{page?: number, only_unfinished?: boolean}} [other] */
  const show = (other) => renew(dialog, { type: "games", page, only_unfinished, ...other });
  /** @param {{page: number, only_unfinished?: boolean}} other */
  const turnTo = async (other) => {
    const content = (await show(other)) && dialog.querySelector(".content");
    if (!(content instanceof HTMLElement)) return;
    content.scrollTop = 0;
    if (!("only_unfinished" in other)) content.focus();
  };
  const unfolded = [...document.querySelectorAll("#dialog-games [aria-expanded=true]")];
  const rows = games.map((game) =>
    gameRow(game, {
      isUnfolded: unfolded.some(({ id }) => id === `game-${game.id}`),
      close: () => dialog.close(),
      refresh: () => dialog.open && show(),
      removed: () => show({ page: games.length > 1 ? page : Math.max(0, page - 1) }),
    }),
  );
  const isMixed = more || page > 0 || unfinished < games.length;
  const dialog = openDialog(
    "games",
    t("web.command.games"),
    el(
      "div",
      { class: "buttons" },
      button(t("web.records.import"), openImport, { icon: "import" }),
      !model.hello.shared && button(t("web.command.backup"), openBackup, { icon: "box" }),
    ),
    (only_unfinished || (unfinished > 0 && isMixed)) &&
      filter(only_unfinished, unfinished, (only) => turnTo({ page: 0, only_unfinished: only })),
    rows.length
      ? el("ul", { class: "history" }, ...rows)
      : el("p", {}, t(only_unfinished ? "web.games.none_unfinished" : "web.games.none")),
    (page > 0 || more) && pager(page, more, (other) => turnTo({ page: other })),
  );
  followLanguage(dialog, show);
}

/** @param {boolean} only @param {number} count @param {(only: boolean) => unknown} show */
function filter(only, count, show) {
  return choice(
    "games-shown",
    t("web.games.show"),
    [
      ["all", t("web.games.all")],
      ["unfinished", t("web.games.unfinished", { count })],
    ],
    only ? "unfinished" : "all",
    (value) => show(value === "unfinished"),
  );
}

/** @param {number} page @param {boolean} more @param {(page: number) => unknown} show */
export function pager(page, more, show) {
  /** @param {"previous" | "next"} way @param {number} other @param {boolean} isThere */
  const turn = (way, other, isThere) => {
    const go = () => isThere && show(other);
    return iconButton(way, t(`web.games.${way}`), go, { "aria-disabled": !isThere });
  };
  return el(
    "div",
    { class: "pager" },
    turn("previous", page - 1, page > 0),
    el("b", {}, t("web.games.page", { page: page + 1 })),
    turn("next", page + 1, more),
  );
}
