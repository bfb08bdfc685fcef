/** How a game stands or ended: certain, stuck, won, or not there at all. */

/** @import { Game, State } from "../protocol.js" */
/** @import { Name } from "./commands.js" */

import { step } from "../actions.js";
import { on } from "../connection.js";
import { looseCard } from "../deck/face.js";
import { withParts } from "../deferred.js";
import { button, el, part, refill } from "../dom.js";
import { onNotice, say, setStanding } from "../messages.js";
import { isPlaying, model, onChange, ownExercise } from "../model.js";
import { duration, t } from "../texts.js";
import { command, offers } from "./commands.js";
import { board } from "./table.js";

const FADE_MS = 400;

/** @type {{plaque?: (veil: import("../protocol.js").BehindVeil) => Node}} A server's room has one. */
export const veiled = {};

export function mountOutcome() {
  onChange(draw);
  on("state", celebrate);
  onNotice("comparison_waits", (text) => {
    const compare = withParts((parts) => parts.compare());
    say(text, { tone: "advice", offers: [[command("compare").label, compare]] });
  });
}

/** @returns {import("../messages.js").Saying | null} */
function standing() {
  const { game } = model.state;
  if (!game || !isPlaying() || model.reviewed) return null;
  if (game.exercise) return null; // its panel says how it stands
  if (game.can_finish) {
    const finish = () => step("rest");
    const text = t("web.outcome.certain");
    return { text, tone: "good", offers: [[t("web.outcome.finish"), finish]], insists: true };
  }
  if (game.status !== "stuck") {
    const isFresh = game.rivals && !game.move_count;
    return isFresh ? { text: game.rivals?.text ?? "", tone: "advice" } : null;
  }
  if (game.racing)
    return { text: t("web.outcome.stuck"), tone: "advice", offers: offers("undo", "abort") };
  const ways = offers(
    "shuffle",
    "rescue",
    "review",
    game.can_compare ? "compare" : "share",
    "deal",
  );
  return { text: t("web.outcome.stuck"), tone: "advice", offers: ways };
}

function draw() {
  const { game } = model.state;
  const hadFocus = part("outcome").contains(document.activeElement);
  const ending = game?.came_won ? imported : won;
  refill(part("outcome"), game ? game.status === "won" && !ownExercise() && ending(game) : empty());
  if (hadFocus && isPlaying()) board.element.focus();
  setStanding("game", standing());
}

/** @param {State} state */
function celebrate({ cause, game, mine }) {
  if (model.reviewed || game?.status !== "won" || (cause !== "move" && cause !== "redo")) return;
  const delay = board.celebrate();
  if (delay) fadeIn(delay);
  if (mine && !game.exercise && !document.querySelector("dialog[open], input:focus"))
    part("outcome-title").focus();
}

/**
 * The plaque waits for the last cards to go up. Its buttons appear only once it can be seen.
 * @param {number} delay
 */
function fadeIn(delay) {
  const plaque = part("outcome").firstElementChild;
  const frames = { opacity: [0, 1], scale: [0.85, 1] };
  plaque?.animate(frames, { delay, duration: FADE_MS, fill: "backwards" });
  const hidden = { visibility: ["hidden", "hidden"] };
  plaque?.querySelector(".buttons")?.animate(hidden, delay + FADE_MS / 2);
}

/** @param {Game} game */
function won(game) {
  const { mine, player } = model.state;
  const hasRemark = game.points_text !== `${game.points} ${t("web.figures.points")}`;
  /** @type {Name[]} */
  const own = game.can_compare
    ? ["compare", "share", "deal", "review"]
    : game.real
      ? ["review", "real_table", "deal"]
      : ["deal", "share", "review", "stats"];
  return plaque(
    ["JC", "QH", "KS"],
    mine || !player ? t("web.outcome.won") : t("web.outcome.won_by", { name: player }),
    el(
      "ul",
      { class: "tally" },
      figure(`${game.move_count}`, t("web.figures.moves", { count: game.move_count })),
      figure(duration(game.seconds), t("web.figures.time")),
      figure(`${game.points ? "+" : ""}${game.points}`, t("web.figures.points")),
    ),
    !!game.rivals?.text && el("p", { class: "rivals" }, game.rivals.text),
    hasRemark && el("p", {}, t("web.outcome.earned", { stake: game.points_text })),
    buttons(mine ? own.filter((name) => name !== "share" || !game.played_by) : ["deal"]),
  );
}

/** A record that was won when it came is nobody's win here. @param {Game} game */
function imported({ played_by, move_count, seconds }) {
  return plaque(
    ["JC", "QH", "KS"],
    played_by ? t("web.outcome.won_by", { name: played_by }) : t("web.outcome.came_won"),
    el(
      "ul",
      { class: "tally" },
      figure(`${move_count}`, t("web.figures.moves", { count: move_count })),
      seconds > 0 && figure(duration(seconds), t("web.figures.time")),
    ),
    model.state.mine && el("p", {}, t("web.outcome.not_counted")),
    buttons(model.state.mine ? ["review", "again", "deal"] : ["deal"]),
  );
}

function empty() {
  const { given_up, behind_veil } = model.state;
  if (behind_veil) return veiled.plaque?.(behind_veil);
  /** @type {Name[]} */
  const after = given_up?.can_compare
    ? ["compare", "share", "deal", "daily"]
    : ["deal", "share", "daily", "games"];
  /** @type {Name[]} */
  const names = given_up ? after : ["deal", "daily", "games"];
  const choices = buttons(names.filter((name) => name !== "daily" || command(name).offered));
  return plaque(["AC", "AH", "AS"], t("web.outcome.empty"), choices);
}

/** @param {string} value @param {string} caption */
function figure(value, caption) {
  return el("li", {}, el("b", {}, value), " ", caption);
}

/** @param {string[]} cards @param {string} heading @param {import("../dom.js").Child[]} content */
function plaque(cards, heading, ...content) {
  return el(
    "section",
    { class: "plaque", "aria-labelledby": "outcome-title" },
    el("div", { class: "fan", "aria-hidden": true }, ...cards.map((code) => looseCard(code))),
    el("h2", { id: "outcome-title", tabindex: -1 }, heading),
    ...content,
  );
}

/** @param {Name[]} names The first is the likeliest. */
function buttons(names) {
  const each = names.map((name, n) => {
    const { label, run } = command(name);
    return button(label, run, { class: n ? "button" : "button primary", id: `outcome-${name}` });
  });
  return el("div", { class: "buttons" }, ...each);
}
