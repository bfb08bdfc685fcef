/** The player's games, a page at a time, and the ways to bring games in and to back them up. */

/** @import { Events } from "../protocol.js" */

import { button, el, iconButton } from "../dom.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { openBackup } from "./backup.js";
import { followLanguage, openDialog } from "./dialog.js";
import { gameRow } from "./game-row.js";
import { openImport } from "./records.js";
import { onReport, renew } from "./reports.js";

export function mountGames() {
  onReport("games", draw);
}

/** @param {Events["games"]} list */
function draw({ games, page, more }) {
  const rows = games.map((game) => gameRow(game, () => dialog.close()));
  /** @param {number} other */
  const turnTo = async (other) => {
    if (!(await renew(dialog, { type: "games", page: other }))) return;
    const content = dialog.querySelector(".content");
    if (!(content instanceof HTMLElement)) return;
    content.scrollTop = 0;
    content.focus();
  };
  const dialog = openDialog(
    "games",
    t("web.command.games"),
    el(
      "div",
      { class: "buttons" },
      button(t("web.records.import"), openImport, { icon: "import" }),
      !model.hello.shared && button(t("web.command.backup"), openBackup, { icon: "box" }),
    ),
    rows.length ? el("ul", { class: "history" }, ...rows) : el("p", {}, t("web.games.none")),
    (page > 0 || more) && pager(page, more, turnTo),
  );
  followLanguage(dialog, () => renew(dialog, { type: "games", page }));
}

/** @param {number} page @param {boolean} more @param {(page: number) => unknown} show */
function pager(page, more, show) {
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
