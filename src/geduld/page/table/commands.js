/** The commands behind the buttons, the menu and the keys, in one table. */

import { ask, dealAgain, inTurn, newDeal, nextExercise, playDaily, step } from "../actions.js";
import { withParts } from "../deferred.js";
import { gameOnScreen, isPlaying, isWatching, layoutOf, model, ownExercise } from "../model.js";
import { t } from "../texts.js";
import { transport } from "../transport/transport.js";

/**
 * @typedef {object} Command Its label is the text `web.command.<name>`.
 * @property {string} icon
 * @property {() => unknown} run
 * @property {() => unknown} [offered] Whether it makes sense here at all.
 * @property {() => unknown} [ready] Whether it can do something now.
 */

const game = () => model.state.game;
const trial = () => model.reviewed?.trial;
const shared = () => model.hello.shared;
const atTable = () => model.state.table !== null;
const mayDeal = () => !isWatching();
const seated = () => atTable() && !isWatching() && !model.reviewed;
const playing = () => isPlaying() && !model.reviewed;
const mayAsk = () => seated() && !game()?.racing;
const advised = () => playing() && !game()?.racing;
const solvable = () => advised() && !game()?.has_unknown;
const hasDays = () => mayDeal() && !layoutOf(model.state.name).own;
const cardFits = () => game()?.can_finish || game()?.legal.some(({ kind }) => kind === "up");
const endedGame = () => (game() ?? model.state.given_up)?.id;
const hasGame = () => model.reviewed ?? (game() && !isWatching());

/** A search starts once the moves before it are answered. Later moves do not wait for it. */
const solver = (/** @type {string} */ type) => () =>
  inTurn(() => void ask({ type }, t(`web.waiting.${type}`)));

/** @satisfies {Record<string, Command>} */
const TABLE = {
  undo: {
    icon: "undo",
    run: () => (trial() ? trial()?.takeBack?.() : step("undo")),
    offered: () => seated() || trial(),
    ready: () => (playing() && game()?.can_undo) || trial()?.takeBack,
  },
  redo: {
    icon: "redo",
    run: () => step("redo"),
    offered: seated,
    ready: () => playing() && game()?.can_redo,
  },
  shuffle: {
    icon: "shuffle",
    run: () => step("shuffle"),
    offered: () => mayAsk() && !ownExercise() && (game() ?? layoutOf(model.state.name)).shuffles,
    ready: playing,
  },
  rest: { icon: "finish", run: () => step("rest"), offered: playing, ready: cardFits },
  hint: { icon: "hint", run: solver("hint"), offered: mayAsk, ready: playing },
  coach: {
    icon: "coach",
    run: withParts((parts) => parts.openMenu("coach", coach)),
    offered: mayAsk,
  },
  why: { icon: "hint", run: withParts(solver("why")), offered: advised },
  why_not: {
    icon: "swap",
    run: withParts((parts) => inTurn(() => void parts.tryOut())),
    offered: advised,
  },
  plan: { icon: "next", run: withParts(solver("plan")), offered: advised },
  winnable: { icon: "winnable", run: solver("winnable"), offered: mayAsk, ready: playing },
  chance: { icon: "chart", run: solver("chance"), offered: advised },
  rescue: { icon: "undo", run: solver("rescue"), offered: () => solvable() && game()?.can_undo },
  solution: { icon: "play", run: withParts(solver("solution")), offered: solvable },
  review: {
    icon: "review",
    run: withParts((parts) => parts.review()),
    offered: () => mayDeal() && !model.reviewed && !game()?.racing,
  },
  exercises: {
    icon: "exercise",
    run: withParts(() => ask({ type: "exercises" })),
    offered: mayDeal,
  },
  guide: {
    icon: "book",
    run: () => nextExercise({ kind: "guide" }),
    offered: () => mayDeal() && layoutOf(model.state.name).has_guide,
  },

  new: { icon: "new", run: withParts((parts) => parts.openNewGame()), offered: mayDeal },
  patiences: { icon: "cards", run: withParts((parts) => parts.openPatiences()), offered: mayDeal },
  deal: { icon: "new", run: () => newDeal(), offered: mayDeal },
  again: { icon: "again", run: dealAgain, offered: hasGame },
  daily: {
    icon: "sun",
    run: () => playDaily(),
    offered: hasDays,
  },
  calendar: { icon: "day", run: withParts(() => ask({ type: "calendar" })), offered: mayDeal },
  real_table: { icon: "cards", run: withParts((parts) => parts.openRealTable()), offered: mayDeal },
  correct: {
    icon: "swap",
    run: withParts((parts) => parts.openCorrection()),
    offered: () => playing() && game()?.real,
  },
  resume: { icon: "play", run: () => ask({ type: "resume" }) },
  abort: {
    icon: "flag",
    run: () => ask({ type: "abort" }),
    offered: () => playing() && !ownExercise(),
  },
  link: {
    icon: "link",
    run: withParts((parts) => parts.openLink()),
    offered: () => gameOnScreen()?.deal ?? gameOnScreen()?.daily,
  },
  share: { icon: "share", run: withParts((parts) => parts.share(endedGame())) },
  compare: {
    icon: "chart",
    run: withParts((parts) => parts.compare({ game_id: endedGame() })),
    offered: () => (game() ?? model.state.given_up)?.can_compare,
  },
  friends: { icon: "people", run: withParts(() => ask({ type: "friends" })) },

  menu: { icon: "menu", run: withParts((parts) => parts.openMenu("menu", menu)) },
  rules: { icon: "book", run: withParts((parts) => parts.openManual()) },
  keys: { icon: "keys", run: withParts((parts) => parts.openManual("controls")) },
  console: { icon: "console", run: withParts((parts) => parts.openConsole()) },
  games: { icon: "history", run: withParts(() => ask({ type: "games" })) },
  stats: { icon: "chart", run: withParts(() => ask({ type: "stats" })) },
  import: { icon: "import", run: withParts((parts) => parts.openImport()) },
  backup: { icon: "box", run: withParts((parts) => parts.openBackup()), offered: () => !shared() },
  app: { icon: "phone", run: () => transport.openAbout?.(), offered: () => transport.openAbout },
  settings: { icon: "settings", run: withParts((parts) => parts.openSettings()) },
  phone: {
    icon: "phone",
    run: withParts((parts) => parts.openPhone()),
    offered: () => model.session.phone,
  },

  lobby: {
    icon: "people",
    run: () => ask({ type: "leave" }),
    offered: () => shared() && atTable(),
  },
  clear: { icon: "flag", run: () => ask({ type: "abort" }), offered: isWatching },
  chat: { icon: "chat", run: withParts((parts) => parts.toggleChat()), offered: shared },
  ranking: { icon: "ranking", run: () => ask({ type: "ranking" }), offered: shared },
  account: { icon: "key", run: withParts((parts) => parts.openAccount()), offered: shared },
};

/** @typedef {keyof typeof TABLE} Name */

/** @type {Record<string, Name[]>} The menu's sections. */
const MENU = {
  game: ["rest", "correct", "again", "abort"],
  play: ["patiences", "calendar", "exercises", "games", "stats", "friends"],
  more: ["rules", "real_table", "settings", "console", "phone", "app", "lobby", "account"],
};
/** @type {Record<string, Name[]>} What the coach can be asked, apart from a hint. */
const COACH = {
  next_move: ["why", "why_not", "plan"],
  outlook: ["chance", "winnable", "rescue"],
  whole_game: ["solution", "review"],
};

/** @param {Name} name */
export function command(name) {
  /** @type {Command} */
  const { icon, run, offered = () => true, ready = () => true } = TABLE[name];
  return { icon, run, label: t(`web.command.${name}`), offered: !!offered(), ready: !!ready() };
}

/**
 * Those of the commands that can be used now, as a message's offers.
 * @param {Name[]} names
 * @returns {[string, () => unknown][]}
 */
export function offers(...names) {
  return usable(names).map(({ label, run }) => [label, run]);
}

/** @param {Name[]} names */
function usable(names) {
  return names.map(command).filter(({ offered, ready }) => offered && ready);
}

/** @returns {import("../dialogs/menu.js").Content} */
function menu() {
  return { sections: usableIn(MENU), note: `Geduld ${model.hello.version}` };
}

/** @returns {import("../dialogs/menu.js").Content} */
function coach() {
  const note = playing() && game()?.points ? t("web.menu.price") : "";
  return { sections: usableIn(COACH), note };
}

/** @param {Record<string, Name[]>} sections */
function usableIn(sections) {
  return Object.entries(sections).map(([name, names]) => ({ name, items: usable(names) }));
}
