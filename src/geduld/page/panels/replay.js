/** Two games of one deal on the board, from the decision at which they part. */

/** @import { Compared, Events, Way } from "../protocol.js" */

import { ask } from "../actions.js";
import { on } from "../connection.js";
import { choice } from "../dialogs/dialog.js";
import { button, el, fill } from "../dom.js";
import { announce, hush } from "../messages.js";
import { model, onChange, onNewLanguage, onNewPosition, setReviewed } from "../model.js";
import { board } from "../table/table.js";
import { t } from "../texts.js";
import { Places } from "./places.js";
import { Sheet } from "./sheet.js";
import { Steps } from "./steps.js";

/** @typedef {Pick<Compared, "key" | "name" | "moves"> & {after: number}} Side */

const panel = new Sheet("replay", leave);
const places = new Places(({ way, after }) =>
  ask({ type: "replay", game_id: gameId, key: sides[way]?.key, after }),
);
const steps = new Steps("replay", places, () => {});
const body = el("div", { class: "sheet-body" });
const caption = el("p", { class: "caption" });

let gameId = 0;
/** @type {Partial<Record<Way, Side>>} To the steps, the other game is the better way. */
let sides = {};
/** @type {typeof model.reviewed} What this panel has put on the board. */
let shown = null;

export function mountReplay() {
  on("replay", showTable);
  onNewPosition(({ mine }) => mine && panel.close());
  onNewLanguage(() => panel.close());
  onChange(() => shown && model.reviewed !== shown && panel.close());
  body.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !(event.target instanceof HTMLInputElement)) steps.step(by);
  });
}

/**
 * @param {number} id The player's own game.
 * @param {Compared} own
 * @param {Compared} other
 * @param {() => unknown} back Opens the comparison again.
 */
export function openReplay(id, own, other, back) {
  const [ownStart, otherStart] = other.parts_after ?? [0, 0];
  open(id, { played: { ...own, after: ownStart }, better: { ...other, after: otherStart } }, back);
  choose("better");
  document.getElementById("replay-next")?.focus();
}

/** @param {number} id @param {typeof sides} games @param {() => unknown} [back] */
function open(id, games, back) {
  panel.close();
  setReviewed(null);
  hush();
  [gameId, sides] = [id, games];
  const { played, better } = games;
  steps.limit({ played: [0, played?.moves ?? 0], better: [0, better?.moves ?? 0] });
  /** @type {[Way, string][]} */
  const names = [
    ["played", played?.name ?? ""],
    ["better", better?.name ?? ""],
  ];
  const whose = choice("replay-side", t("web.replay.whose"), names, "better", (way) =>
    choose(/** @type {Way} */ (way)),
  );
  const toComparison = () => {
    panel.close();
    back?.();
  };
  const leaving = back && button(t("web.replay.back"), toComparison, { id: "replay-back" });
  const buttons = el("div", { class: "buttons" }, ...steps.buttons(), leaving);
  panel.open(fill(body, fill(caption), played && whose, buttons));
  panel.showSteps(true);
}

/** Each game stays where the player has left it. @param {Way} way */
function choose(way) {
  steps.pause();
  places.go({ way, after: sides[way]?.after ?? 0 });
}

/** @param {Events["replay"]} event */
function showTable(event) {
  const { game_id, key, after, moves, next, heading, text } = event;
  if (!places.isAwaiting) {
    open(game_id, { better: { key, name: "", moves, after } }); // It answers a typed command.
    places.wanted = { way: "better", after };
  } else if (!panel.isOpen) return;
  for (const side of Object.values(sides)) if (side.key === key) side.after = after;
  shown = { ...event, way: "played", isReplay: true };
  setReviewed(shown);
  board.suggest({ pile: null, move: next, better: null, places: [] });
  fill(caption, el("b", {}, heading), " ", el("span", {}, text));
  if (!steps.isPlaying) announce(`${heading} ${text}`);
}

function leave() {
  const isOnTheBoard = shown && model.reviewed === shown;
  [shown, places.wanted] = [null, null];
  steps.pause();
  if (!isOnTheBoard) return;
  setReviewed(null);
  board.suggest(null);
}
