/** Sends the player's requests in order, and shows the host's questions and refusals. */

/** @import { Message, Move, Refusal, Wanted, Warning } from "./protocol.js" */

import { request } from "./connection.js";
import { confirmed } from "./dialogs/dialog.js";
import { part, set } from "./dom.js";
import { say, whileWaiting } from "./messages.js";
import { gameOnScreen, lastLevel, model, setReviewed } from "./model.js";
import { t, unbroken } from "./texts.js";

/** After these, the table is not as the player expected, so the input that waits is dropped. */
const TABLE_IN_DOUBT = ["offline", "unconfirmed", "stale"];
/** A move that takes longer than this is said to be waiting for its confirmation. */
const SLOW_MOVE_MS = 2000;
/** A message to the host has room for this, and the longest challenge has less. */
const LINK_BYTES = 4000;

/** @type {(() => unknown)[]} */
const queue = [];
/** @type {(moves: string[]) => void} */
let showTrial = () => {};
/** @type {(question: string, wanted: Wanted) => Promise<unknown>} Gives the cards' codes, if any. */
let nameCards = async () => null;
/** @type {Map<string, (text: string, message: Message) => void>} */
const refusalHandlers = new Map();

/** @param {string} code @param {(text: string, message: Message) => void} show Replaces the message. */
export function onRefusal(code, show) {
  refusalHandlers.set(code, show);
}

/** @param {typeof showTrial} show Lays the moves of a warning out as a trial. */
export function onTrialWanted(show) {
  showTrial = show;
}

/** @param {typeof nameCards} askPlayer */
export function onCardsWanted(askPlayer) {
  nameCards = askPlayer;
}

/**
 * Run `job` now, or once the moves before it have been answered. Input that comes early is thus
 * not lost, and acts on the position that follows those moves.
 * @param {() => unknown} job May return a promise, for which later jobs wait.
 */
export function inTurn(job) {
  if (queue.push(job) === 1) drain();
}

async function drain() {
  set(part("table"), { "data-waiting": true });
  while (queue.length) {
    try {
      await queue[0]();
    } catch (error) {
      reportError(error);
    }
    queue.shift();
  }
  set(part("table"), { "data-waiting": false });
}

/**
 * Send a message, put the server's question to the player if it has one, and show a refusal.
 * @param {Message} message
 * @param {string} [waiting] What to say if it has to wait for the solver. Play goes on meanwhile,
 *   and the player can cancel it.
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function ask(message, waiting) {
  const refusal = await answerTo(message, waiting);
  if (!refusal) return true;
  if (refusal.warning) {
    return (await goesAhead(refusal.text, refusal.warning)) && ask({ ...message, confirmed: true });
  }
  if (refusal.wanted) return askWithCards(message, refusal.text, refusal.wanted);
  if (refusal.confirm) {
    const { text, giving_up } = refusal;
    if (giving_up) setReviewed(null); // The game in question is to be in view.
    const agrees = await confirmed(text, t(giving_up ? "web.give_up.yes" : "web.yes"));
    return agrees && ask({ ...message, confirmed: true, giving_up }, waiting);
  }
  if (TABLE_IN_DOUBT.includes(refusal.code)) queue.splice(1);
  const show = refusalHandlers.get(refusal.code);
  if (show) show(refusal.text, message);
  else say(refusal.text, { tone: refusal.code === "unconfirmed" ? "doubt" : "refusal" });
  return false;
}

/**
 * At a real table, have the player name the cards that a message shows.
 * @param {Message} message
 * @param {string} question
 * @param {Wanted} wanted
 */
async function askWithCards(message, question, wanted) {
  queue.splice(1); // What waits was meant for cards that nobody knew yet.
  const cards = await nameCards(question, wanted);
  const { moves } = wanted;
  return !!cards && ask({ ...message, ...(moves && { type: "came", moves }), cards });
}

/**
 * Only the host's silence is called waiting, not the time that the player takes over a question.
 * @param {Message} message
 * @param {string} [waiting]
 * @returns {Promise<Refusal & {giving_up?: number} | null>}
 */
function answerTo(message, waiting) {
  const answer = request(message);
  const cancel = () => ask({ type: "cancel" });
  if (waiting) return whileWaiting(waiting, answer, { offers: [[t("web.cancel"), cancel]] });
  if (!("revision" in message)) return answer;
  return whileWaiting(t("web.link.slow"), answer, { after: SLOW_MOVE_MS });
}

/**
 * Ask whether a costly move is meant. The player may have it shown as a trial instead.
 * @param {string} question
 * @param {Warning} warning
 */
async function goesAhead(question, { moves, sentences }) {
  let instead = () => {};
  const agrees = await confirmed(question, t("web.warning.yes"), {
    name: "warning",
    title: t("web.warning.title"),
    no: t("web.warning.no"),
    reasons: sentences.map(unbroken),
    other: [t("web.trial.show"), () => (instead = () => showTrial(moves))],
  });
  // What waits was meant to follow this move.
  if (!agrees && queue.splice(1).length) say(t("web.warning.dropped"));
  instead();
  return agrees;
}

/**
 * Send a message that is meant for the position now on the table.
 * @param {Message} message
 */
export function change(message) {
  return ask({ ...message, revision: model.state.revision });
}

/**
 * What makes a hint's move, unless the position has changed by then.
 * @param {Move} move
 * @param {number} draws A run of draws is one hint, so all of them are made.
 */
export function playerOf({ move }, draws = 0) {
  const { revision } = model.state;
  return () =>
    inTurn(async () => {
      let goesOn = revision === model.state.revision;
      for (let n = Math.max(1, draws); goesOn && n; n--)
        goesOn = await change({ type: "move", move });
    });
}

/** @param {"undo" | "redo" | "rest" | "shuffle"} type */
export function step(type) {
  inTurn(() => change({ type }));
}

/**
 * Change to another game, and deal unless one of its kind was waiting.
 * @param {string} game
 */
export async function switchTo(game) {
  if (!(await ask({ type: "switch", game }))) return false;
  return model.state.game !== null || start();
}

/** Deal on an empty table. */
export function start() {
  return ask({ type: "start", level: lastLevel(model.state.name) }, t("web.waiting.deal"));
}

/**
 * Deal at random. A running game is given up if it is of that patience, and else put aside.
 * @param {{game?: string, level?: number} & Record<string, unknown>} choice By default the table's
 *   patience, at the level last chosen and with the player's settings.
 */
export function newDeal({ game = model.state.name, level = lastLevel(game), ...more } = {}) {
  return ask({ type: "new", game, level, ...more }, t("web.waiting.deal"));
}

/** Deal the game on the screen once more. For a past game, the running one is put aside. */
export function dealAgain() {
  return ask({ type: "again", game_id: gameOnScreen()?.game_id });
}

/**
 * Play today's deal, and put a running game aside.
 * @param {string} [game] By default the table's patience.
 */
export function playDaily(game) {
  return ask({ type: "daily", game }, t("web.waiting.deal"));
}

/**
 * Have the host follow the link in a text: to a deal, to a day's deal, or with a challenge.
 * @param {string} text
 * @param {string} [waiting]
 */
export async function followLink(text, waiting) {
  if (new Blob([JSON.stringify(text)]).size <= LINK_BYTES)
    return ask({ type: "link", text }, waiting);
  say(t("web.friends.too_long"), { tone: "refusal" });
  return false;
}

/** @param {import("./protocol.js").Wish} [wish] By default, whichever is due. */
export function nextExercise(wish) {
  setReviewed(null);
  return ask({ type: "exercise", ...wish }, t("web.exercise.waiting"));
}
