/** A table whose game the watcher may not see yet: who plays it, why, and what to do meanwhile. */

/** @import { Offer } from "../messages.js" */
/** @import { BehindVeil } from "../protocol.js" */

import { playDaily } from "../actions.js";
import { button, el } from "../dom.js";
import { announce } from "../messages.js";
import { model, onNewPosition } from "../model.js";
import { offers } from "../table/commands.js";
import { veiled } from "../table/outcome.js";
import { t } from "../texts.js";
import { guestsWays } from "./guests.js";

export function mountVeil() {
  veiled.plaque = plaque;
  onNewPosition(({ behind_veil: veil }) => veil && announce(`${veil.who} ${veil.why}`));
}

/** @param {BehindVeil} veil */
function plaque({ who, why, way }) {
  const backs = [1, 2, 3].map(() => el("span", { class: "loose down" }));
  const buttons = waysOn(way).map(([label, action], n) =>
    button(label, action, { class: n ? "button" : "button primary" }),
  );
  return el(
    "section",
    { class: "plaque", id: "veil", "aria-labelledby": "outcome-title" },
    el("div", { class: "fan", "aria-hidden": true }, ...backs),
    el("h2", { id: "outcome-title", tabindex: -1 }, who),
    el("p", {}, why),
    el("div", { class: "buttons" }, ...buttons),
  );
}

/** @param {BehindVeil["way"]} way @returns {Offer[]} The likeliest comes first. */
function waysOn(way) {
  const { name } = model.state;
  if (way === "guest") return guestsWays(name);
  if (way === "wait" || way === "out") return offers("lobby");
  if (way === "race_on") return offers("resume");
  const label = t(way === "play" ? "web.room.play_too" : "web.command.resume");
  return [[label, () => playDaily(name)], ...offers("ranking")];
}
