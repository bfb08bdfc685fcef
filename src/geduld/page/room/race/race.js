/** Takes in the host's news of a race, and decides where each piece of it is shown. */

/** @import { Events } from "../../protocol.js" */
/** @import { Offer } from "../../messages.js" */

import { ask } from "../../actions.js";
import { on } from "../../connection.js";
import { part } from "../../dom.js";
import { announce, dropOutdated, say } from "../../messages.js";
import { isPlaying, model, onChange, setReviewed } from "../../model.js";
import { t } from "../../texts.js";
import { drawStandings, openStandings } from "./standings.js";
import { current, isOnTable, waysOn } from "./state.js";
import { drawStrip, mountStrip } from "./strip.js";

const MINOR = ["gave_up", "finished", "rematch", "rematch_started"];
const TICK_MS = 100;
let ticking = 0;

export function mountRace() {
  mountStrip();
  onChange(draw);
  on("hello", () => {
    current.race = null; // If there still is one, the host tells of it next.
  });
  on("race", takeIn);
  on("invitation", ({ name, text }) => {
    const { table } = model.state;
    const holds = () => model.state.table === table && !current.race?.entered;
    const join = () => ask({ type: "join", name });
    const isFree = !current.race?.entered;
    say(text, { offers: [[t("web.race.join"), join]], holds: isFree ? holds : undefined });
  });
}

/** @param {Events["race"]} news */
function takeIn({ race, asked, codes, text }) {
  const before = current.race;
  current.race = race;
  current.startsAt = performance.now() + 1000 * (race?.starts_in ?? 0);
  clearInterval(ticking);
  if (race?.stage === "countdown") ticking = setInterval(draw, TICK_MS);
  const isNew = race?.id !== before?.id;
  const isWaiting = race?.entered && race.game_id === null;
  const isCounting = race?.stage === "countdown" && (isNew || before?.stage !== race.stage);
  if (codes.includes("started")) clearTheWay();
  if (asked || (isWaiting && (isCounting || (isNew && text)))) openStandings();
  draw();
  dropOutdated();
  if (text) tell(text, codes);
}

function draw() {
  drawStrip();
  drawStandings();
}

/** Nothing may lie over the cards when the race starts. */
function clearTheWay() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  setReviewed(null);
  if (!document.querySelector("input:focus")) requestAnimationFrame(() => part("board").focus());
}

/**
 * Whatever the open dialog or the strip shows anyway is only spoken. Someone who is still racing
 * is interrupted by nothing but the first win and the end of the race.
 * @param {string} text
 * @param {string[]} codes
 */
function tell(text, codes) {
  const { race } = current;
  const isRacing = race && isOnTable(race) && isPlaying();
  const isMinor = codes.every((code) => MINOR.includes(code));
  if (codes.includes("started")) return say(text); // The game comes next.
  if (document.querySelector("#dialog-race[open]") || (isRacing && isMinor)) return announce(text);
  /** @type {Offer[]} */
  const offers = (race && !isRacing ? waysOn(race) : [])
    .filter(({ name }) => name !== "withdraw")
    .map(({ label, run }) => [label, run]);
  say(text, { offers, holds: () => current.race?.id === race?.id });
}
