/** Joins the board to the host: states become scenes, and the board's moves become messages. */

/** @import { Scene } from "../board/board.js" */
/** @import { State } from "../protocol.js" */

import { change, inTurn } from "../actions.js";
import { applyAppearance } from "../appearance.js";
import { Board } from "../board/board.js";
import { emptyPosition } from "../board/zones.js";
import { on } from "../connection.js";
import { fill, part, set } from "../dom.js";
import { announce, dropOutdated, say } from "../messages.js";
import { isPlaying, isWatching, layoutOf, model, onChange } from "../model.js";
import { t } from "../texts.js";
import { placeMessage } from "./placement.js";

/**
 * There from the first state on.
 * @type {Board}
 */
export let board;
/** @type {typeof model.reviewed} */
let drawnReview = null;

export function mountTable() {
  onChange(drawView);
  onChange(followReview);
  on("state", (state) => {
    if (!board) create(state);
    if (model.reviewed) return;
    const { cause, moves, game } = state;
    const isOther = cause === "resume" || part("table").dataset.game !== `${game?.id}`;
    set(part("table"), { "data-game": `${game?.id}` });
    const deal = cause === "start";
    board.show(sceneOf(state), {
      deal,
      moves: cause === "undo" ? [] : moves,
      still: isOther && !deal,
    });
  });
  on("settings", ({ values }) => {
    applyAppearance(values);
    if (!board) return;
    configure();
    board.show(board.scene, {});
  });
}

/** The board follows a review or a trial, and comes back to the table's game after it. */
function followReview() {
  const { reviewed } = model;
  if (reviewed === drawnReview) return;
  drawnReview = reviewed;
  const sign = reviewed?.way === "guess" ? "guess" : reviewed?.trial && "trial";
  set(part("table"), { "data-sign": sign, "data-sign-text": sign && t(`web.ways.sign.${sign}`) });
  if (!reviewed) return board.show(sceneOf(model.state), {});
  const [layout, position] = [layoutOf(reviewed.name), reviewed.board];
  const { legal = [], movable = false } = reviewed.trial ?? {};
  board.show({ layout, position, legal, last: [], movable, isStudied: !movable }, {});
}

function drawView() {
  const inLobby = model.state.table === null && !model.reviewed;
  set(document.body, {
    "data-view": inLobby ? "lobby" : "table",
    "data-reviewing": !!model.reviewed,
  });
}

/** @param {State} state */
function create(state) {
  board = new Board(part("board"), sceneOf(state), {
    inTurn,
    say: sayOfTable,
    announce,
    redrawn() {
      dropOutdated();
      placeMessage(board);
    },
    play: (move) => model.reviewed?.trial?.play(move) ?? change({ type: "move", move }),
    locked() {
      const { reviewed } = model;
      if (reviewed?.way === "guess") sayOfTable(t("web.ways.only_guessed"));
      else if (reviewed?.isReplay) sayOfTable(t("web.compare.only_looking"));
      else if (reviewed) sayOfTable(reviewed.trial?.locked ?? t("web.review.only_looking"));
      else if (isWatching())
        sayOfTable(t("web.room.only_watching", { name: model.state.player ?? "" }));
    },
  });
  configure();
  const watcher = new MutationObserver(() => placeMessage(board));
  for (const id of ["message", "outcome"]) watcher.observe(part(id), { childList: true });
  placeMessage(board);
}

/**
 * Say something that holds while the board shows what it shows now.
 * @param {string} text
 * @param {{holds: () => boolean}} [options]
 */
export function sayOfTable(text, options) {
  const shown = () => JSON.stringify([model.state.table, model.state.revision, !model.reviewed]);
  const now = shown();
  say(text, options ?? { holds: () => shown() === now });
}

function configure() {
  const { left_handed, large_print, one_tap, pointing } = model.settings;
  board.options = {
    leftHanded: left_handed === "on",
    largePrint: large_print === "on",
    pointing: pointing !== "off",
    oneTap: one_tap,
  };
  set(board.element, { "aria-label": t("web.board.name") });
  fill(part("board-help"), t("web.board.help"));
}

/** @param {State} state @returns {Scene} */
function sceneOf({ name, game }) {
  const layout = layoutOf(name);
  return {
    layout,
    position: game ?? emptyPosition(layout),
    legal: game && isPlaying() ? game.legal : [],
    last: game && game.status !== "won" ? game.last : [],
    movable: isPlaying(),
  };
}
