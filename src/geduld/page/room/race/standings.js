/** The dialog of a race: who is in it, the countdown, how all stand, and what comes next. */

/** @import { Race, Racer } from "../../protocol.js" */

import { ask } from "../../actions.js";
import { followLanguage, openDialog } from "../../dialogs/dialog.js";
import { button, el, refill } from "../../dom.js";
import { t } from "../../texts.js";
import { current, hasEnded, isDecided, isOwn, racersOf, secondsLeft, waysOn } from "./state.js";

const content = el("div", { class: "race" });

export function openStandings() {
  if (!current.race) return;
  if (!content.closest("dialog[open]"))
    followLanguage(openDialog("race", t("web.race.title"), content), close);
  drawStandings();
}

function close() {
  content.closest("dialog")?.close();
}

/** The dialog is changed in place, so that news never costs a press on one of its buttons. */
export function drawStandings() {
  const { race } = current;
  if (!content.closest("dialog[open]")) return;
  if (!race) return close();
  const order = (/** @type {Racer} */ { place }) => place ?? race.racers.length + 1;
  const ranked = [...racersOf(race)].sort((a, b) => order(a) - order(b) || b.up - a.up);
  const isGathering = race.stage === "gathering";
  refill(
    content,
    el("p", {}, el("b", {}, race.title), el("br"), race.summary),
    el("p", { id: "countdown", role: "timer" }, race.stage === "countdown" && `${secondsLeft()}`),
    el("ol", {}, ...ranked.map((racer) => row(racer, race))),
    el("p", { class: "note" }, isGathering && `${t("web.race.where")} ${t("web.race.about")}`),
    el("div", { class: "buttons" }, ...waysOn(race).map(way)),
  );
}

/** @param {ReturnType<typeof waysOn>[number]} way @param {number} n */
function way({ name, label, run }, n) {
  const act = () => {
    if (name !== "go") close();
    return run();
  };
  const isLikeliest = n === 0 && name !== "withdraw";
  return button(label, act, {
    id: `race-${name}`,
    class: `button${isLikeliest ? " primary" : ""}`,
  });
}

/** @param {Racer} racer @param {Race} race */
function row(racer, race) {
  const { name, state, up, table, text } = racer;
  const hasCards = race.stage === "running" || race.stage === "over";
  const mayWatch = isDecided(race) && race.racers.some((r) => isOwn(r) && hasEnded(r));
  const cards = t("web.race.up", { up, cards: race.cards });
  const watch = () => {
    close();
    return ask({ type: "table", number: table });
  };
  return el(
    "li",
    { "data-state": state, "data-own": isOwn(racer) },
    el("b", {}, isOwn(racer) ? t("web.ranking.you", { name }) : name),
    el("span", {}, text),
    hasCards && el("progress", { value: up, max: race.cards, "aria-hidden": true }),
    hasCards && el("small", {}, cards),
    mayWatch &&
      !!table &&
      button(t("web.room.watch"), watch, { class: "chip", id: `watch-${table}` }),
  );
}
