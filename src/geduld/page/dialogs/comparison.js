/** Games of one deal side by side: their figures, their chances, and where they part. */

/** @import { Compared, Events } from "../protocol.js" */

import { ask } from "../actions.js";
import { on, request } from "../connection.js";
import { button, el, svg } from "../dom.js";
import { openReplay } from "../panels/replay.js";
import { duration, t } from "../texts.js";
import { followLanguage, grid, openDialog } from "./dialog.js";

/** So many looks there are for the other games' lines. */
const LOOKS = 7;

/** @type {Events["side_by_side"] | undefined} The latest stage of the last comparison. */
let latest;
/** @type {HTMLDialogElement | undefined} */
let dialog;
/** @type {string | undefined} Whom the player has picked from a ranking. */
let picked;

export function mountComparison() {
  on("side_by_side", (event) => {
    latest = event;
    if (event.stage === 0 || dialog?.open) draw();
  });
}

/** @param {{game_id?: number, rival?: string}} which By default the game that ended last. */
export function compare({ game_id, rival } = {}) {
  picked = rival;
  void ask({ type: "compare", game_id, rival });
}

function draw() {
  if (!latest) return;
  const { game_id, title, verdict, notes, games, complete } = latest;
  const wasOpen = dialog?.open;
  dialog = openDialog(
    "compare",
    t("web.compare.title"),
    el("p", {}, el("small", {}, title), el("b", { id: "compare-verdict" }, verdict)),
    figures(games),
    chart(games, latest.length),
    !complete && el("p", { class: "note", role: "status" }, t("web.compare.judging")),
    games[1].parting.length > 0 && partings(games),
    notes.length > 0 && el("p", { class: "note" }, notes.join(" ")),
  );
  dialog.toggleAttribute("data-complete", complete);
  followLanguage(dialog, () => compare({ game_id, rival: picked }));
  if (!wasOpen) dialog.addEventListener("close", stopJudging);
}

/** The solver is needed for the next game. A replay leads back here, so the work goes on for it. */
function stopJudging() {
  if (!latest?.complete && dialog?.returnValue !== "replay") request({ type: "cancel" });
}

/** @param {Compared[]} games */
function figures(games) {
  const headings = ["who", "moves", "time", "cost", "luck"].map((key) => t(`web.compare.${key}`));
  const rows = games.map(({ name, outcome, aid, moves, seconds, cost, luck }, n) => {
    const line = svg("path", { d: "M0 4H24", "data-look": look(n) });
    const sample = svg("svg", { viewBox: "0 0 24 8", class: "sample", "aria-hidden": true }, line);
    const who = el("span", {}, sample, name, el("small", {}, `${outcome}, ${aid}`));
    const points = [cost, luck].map((text) => text.replace("-", "−") || "…");
    return [who, `${moves}`, duration(seconds), ...points];
  });
  return grid(t("web.compare.title"), headings, rows);
}

/**
 * Each curve ends in a dot. The upright line is where the first two games part.
 * @param {Compared[]} games
 * @param {number} length
 */
function chart(games, length) {
  const at = (/** @type {number[]} */ [after, chance]) =>
    `${((100 * after) / length).toFixed(2)} ${(100 - 100 * chance).toFixed(2)}`;
  const lines = games.flatMap(({ curve }, n) => {
    if (!curve.length) return [];
    const end = `M${at(curve[curve.length - 1])}h0`;
    return [
      svg("path", { class: "end", d: end, "data-look": look(n) }),
      svg("path", { class: "curve", d: `M${curve.map(at).join("L")}`, "data-look": look(n) }),
    ];
  });
  const [parting] = games[1].parts_after ?? [];
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "half", d: "M0 0H100M0 50H100M0 100H100" }),
    parting !== undefined && svg("path", { class: "parting", d: `M${at([parting, 1])}V100` }),
    ...lines.reverse(),
  );
  const scale = [100, 50, 0].map((percent) => el("span", {}, `${percent}\u00a0%`));
  return el(
    "figure",
    { class: "curves" },
    el("div", { class: "scales", "aria-hidden": true }, ...scale),
    el("div", { class: "drawing", "aria-hidden": true }, picture),
    el("figcaption", {}, t("web.compare.chart")),
  );
}

/** @param {Compared[]} games */
function partings([own, ...others]) {
  const rows = others.map((other) => {
    const id = `parting-${other.key}`;
    const replay = () => {
      const gameId = latest?.game_id ?? 0;
      dialog?.close("replay");
      for (const under of document.querySelectorAll("dialog")) under.close();
      openReplay(gameId, own, other, draw);
    };
    return el(
      "li",
      {},
      el("div", { id }, ...other.parting.map((line) => el("p", {}, line))),
      button(t("web.compare.replay"), replay, {
        id: `${id}-replay`,
        "aria-describedby": id,
        icon: "play",
      }),
    );
  });
  return el(
    "section",
    {},
    el("h3", {}, t("web.compare.parting")),
    el("ul", { class: "history duels" }, ...rows),
  );
}

/** The player's own game has a look of its own. @param {number} n */
function look(n) {
  return n && 1 + ((n - 1) % LOOKS);
}
