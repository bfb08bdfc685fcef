/** What the host last said. */

/** @import { Events, Layout, Move, Position, State, Subject, Variant, Way } from "./protocol.js" */

import { recall, remember } from "./storage.js";
import { speakOf, t } from "./texts.js";

/**
 * @typedef {object} Trial How the board takes moves that are only tried.
 * @property {Move[]} legal
 * @property {boolean} movable
 * @property {string} locked Why the cards cannot be moved, if they cannot.
 * @property {(move: string) => Promise<boolean>} play
 * @property {(() => void) | null} takeBack
 */

/**
 * @typedef {Pick<Subject, "game_id" | "name" | "level" | "rules" | "deal" | "daily" | "running"> &
 *   {board: Position, way: Way, trial?: Trial, isReplay?: boolean}} Shown
 */

/** @type {State} */
const NO_STATE = {
  table: null,
  name: "",
  player: null,
  mine: false,
  present: [],
  revision: "",
  cause: "sync",
  moves: [],
  text: "",
  game: null,
  veil: null,
  given_up: null,
  behind_veil: null,
};

export const model = {
  /** @type {import("./transport/types.js").Session} What the host said when the page loaded. */
  session: { shared: false, name: null, registration: false, guests: false },
  /** @type {Events["hello"]} */
  hello: { shared: false, name: "", guest: false, version: "", tab: "", games: [] },
  /** @type {Record<string, string>} */
  settings: {},
  /** @type {Record<string, string>} The house rules for each game's next deals. */
  houseRules: {},
  /** @type {string[]} The names of the patiences that are on offer besides those in `hello`. */
  ownGames: [],
  language: "",
  state: NO_STATE,
  /** When that state arrived, by `performance.now()`. */
  stateTime: 0,
  /**
   * The position of a review or a trial, which the board shows in place of the table's.
   * @type {Shown | null}
   */
  reviewed: null,
};

/** @type {Map<string, Layout>} Every patience that the host has described. */
const layouts = new Map();
/** @type {((state: State) => void)[]} */
const positionListeners = [];
/** @type {(() => void)[]} */
const changeListeners = [];
/** @type {(() => void)[]} */
const languageListeners = [];

/**
 * Take in an event, and tell those who follow the model. The connection calls this before it
 * passes the event to its own listeners.
 * @param {any} event
 */
export function absorb(event) {
  if (event.type === "hello" || event.type === "layouts") {
    for (const layout of event.games) layouts.set(layout.name, layout);
  }
  if (event.type === "hello") model.hello = event;
  else if (event.type === "settings") {
    const isNewLanguage = model.language !== "" && model.language !== event.language;
    model.settings = event.values;
    model.houseRules = event.house_rules;
    model.ownGames = event.patiences.map((/** @type {{game: string}} */ { game }) => game);
    model.language = event.language;
    if (isNewLanguage) for (const listener of languageListeners) listener();
    changed();
  } else if (event.type === "state") {
    const moved = event.cause !== "sync" || positionOf(event) !== positionOf(model.state);
    model.state = event;
    model.stateTime = performance.now();
    speakOf(event.name);
    if (moved) for (const listener of positionListeners) listener(event);
    changed();
  }
}

/**
 * Listen for the states in which the cards lie differently.
 * @param {(state: State) => void} listener
 */
export function onNewPosition(listener) {
  positionListeners.push(listener);
}

/** @param {() => void} listener Called when the player has changed the language. */
export function onNewLanguage(listener) {
  languageListeners.push(listener);
}

/**
 * Draw something whenever anything in the model, and so perhaps the language, has changed.
 * @param {() => void} draw
 */
export function onChange(draw) {
  changeListeners.push(draw);
}

/** @param {Shown | null} position */
export function setReviewed(position) {
  if (position === model.reviewed) return;
  model.reviewed = position;
  changed();
}

function changed() {
  speakOf(model.reviewed?.name ?? model.state.name);
  if (model.state !== NO_STATE) for (const listener of changeListeners) listener();
}

/** @param {string} name */
export function layoutOf(name) {
  return layouts.get(name) ?? model.hello.games[0];
}

/**
 * The five games and the listed own ones.
 * @param {string} [chosen] A game that is to be among them in any case.
 */
export function offeredGames(chosen) {
  const own = new Set([...model.ownGames, ...(chosen && layoutOf(chosen).own ? [chosen] : [])]);
  return [...model.hello.games, ...[...own].map(layoutOf)];
}

/** The two games of the instruction sheets, which come first wherever a game is chosen. */
export function originals() {
  return model.hello.games.filter(({ original }) => original);
}

/**
 * The game that the player sees: the one under review, or else the one on the table.
 * @returns {Pick<Subject, "game_id" | "name" | "level" | "rules" | "deal" | "daily"> | null}
 */
export function gameOnScreen() {
  const { name, game } = model.state;
  return model.reviewed ?? (game && { ...game, game_id: game.id, name });
}

/**
 * The level that this visitor last chose for a patience. Until they have, it is that of their game,
 * unless its level was prescribed.
 * @param {string} name
 */
export function lastLevel(name) {
  const { game, mine } = model.state;
  const isTheirs = mine && model.state.name === name && !game?.daily && !game?.exercise;
  const level = recall(`level.${name}`) ?? (isTheirs && game?.level);
  return layoutOf(name).levels.find((each) => each === Number(level));
}

/** @param {string} name A patience. @param {number} [level] What the player has chosen for it. */
export function keepLevel(name, level) {
  if (level) remember(`level.${name}`, `${level}`);
}

/** Whether this visitor has a game on the table that is not won yet. */
export function isPlaying() {
  const { game, mine } = model.state;
  return mine && game !== null && game.status !== "won";
}

/** The exercise on the table, if it is this visitor's. */
export function ownExercise() {
  const { game, mine } = model.state;
  return (mine && game?.exercise) || null;
}

/** Whether somebody else's unfinished game lies on this visitor's table. */
export function isWatching() {
  const { game, mine, behind_veil: veiled } = model.state;
  return veiled ? !veiled.won : !mine && game !== null && game.status !== "won";
}

/** @param {Variant} variant */
export function variantName({ game, level }) {
  return [layoutOf(game).title, level && t("web.level", { level })].filter(Boolean).join(" · ");
}

/** @param {State} state */
function positionOf({ table, name, game }) {
  return JSON.stringify([table, name, game?.id, game?.move_count, game?.piles]);
}
