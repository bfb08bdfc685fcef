/** The strip under the table, with each racer's progress. The table gives up that much room. */

/** @import { Race, Racer } from "../../protocol.js" */

import { button, el, fill, part, refill, set } from "../../dom.js";
import { model } from "../../model.js";
import { t } from "../../texts.js";
import { openStandings } from "./standings.js";
import { current, isOnTable, isOwn, racersOf, secondsLeft, waysOn } from "./state.js";

const MARKS = { ready: "", playing: "", unfinished: "", away: "…", won: "✓", gave_up: "✕" };
const strip = el("div", { id: "race-strip", hidden: true });

export function mountStrip() {
  part("table").after(strip);
}

export function drawStrip() {
  const { race } = current;
  const { game, mine } = model.state;
  const hasMovedOn = race?.stage === "over" && game && mine && !isOnTable(race);
  const isShown = !!race && !hasMovedOn && !model.reviewed;
  set(strip, { hidden: !isShown });
  set(document.body, { "data-race": isShown });
  if (!isShown) return;
  const isWaiting = race.stage === "gathering" || race.stage === "countdown";
  const lanes = isWaiting ? [waiting(race)] : racersOf(race).map((racer) => lane(racer, race));
  const name = el("span", { class: "unseen" }, `${t("web.race.standings")}: `);
  const next = waysOn(race).find(({ name }) => name !== "withdraw");
  refill(
    strip,
    fill(button("", openStandings, { id: "race-lanes", class: "" }), name, ...lanes),
    next && button(next.label, next.run, { id: `strip-${next.name}`, class: "chip primary" }),
  );
}

/** @param {Race} race */
function waiting({ stage, summary }) {
  const count = stage === "countdown" ? ` ${secondsLeft()}` : "";
  return el(
    "span",
    { class: "waiting" },
    el("b", {}, t("web.race.title")),
    ` · ${summary}${count}`,
  );
}

/** @param {Racer} racer @param {Race} race */
function lane(racer, { cards }) {
  const { name, state, up, place, text } = racer;
  const title = `${name}: ${t("web.race.up", { up, cards })}, ${text}`;
  return el(
    "span",
    { class: "lane", "data-state": state, "data-own": isOwn(racer), title },
    el("span", { class: "unseen" }, `${title}. `),
    el("span", { class: "name", "aria-hidden": true }, name),
    el(
      "b",
      { "aria-hidden": true },
      `${place ? `${place}.` : up}`,
      MARKS[state] && ` ${MARKS[state]}`,
    ),
    el("progress", { value: up, max: cards, "aria-hidden": true }),
  );
}
