/** The ways into a race: opening one, and joining one that is open. */

/** @import { OpenRace } from "../../protocol.js" */

import { ask } from "../../actions.js";
import { followLanguage, openDialog } from "../../dialogs/dialog.js";
import { gameChoice, levelChoice, levelOf } from "../../dialogs/patiences.js";
import { button, el, fill, icon } from "../../dom.js";
import { layoutOf, model } from "../../model.js";
import { t } from "../../texts.js";
import { openStandings } from "./standings.js";
import { current } from "./state.js";

/** @param {OpenRace[]} races Someone who is waiting for a race is shown that one instead. */
export function openRaceChoice(races) {
  const { race } = current;
  if (race?.entered && ["gathering", "countdown"].includes(race.stage)) openStandings();
  else draw(races, layoutOf(model.state.name).name);
}

/** @param {OpenRace[]} races @param {string} game @param {number} [chosen] A level. */
function draw(races, game, chosen) {
  const level = levelOf(game, chosen);
  const open = () => {
    dialog.close();
    return ask({ type: "race", game, level }, t("web.waiting.deal"));
  };
  const dialog = openDialog(
    "race-choice",
    t("web.race.title"),
    el("p", {}, t("web.race.about")),
    races.length > 0 && el("ul", { class: "tables" }, ...races.map((r) => raceRow(r, true, "in"))),
    gameChoice("race-game", game, (name) => draw(races, name), { withOwn: true }),
    levelChoice("race-level", game, level, (other) => draw(races, game, other)),
    button(t("web.race.open"), open, { class: "button primary", id: "race-open" }),
  );
  followLanguage(dialog, () => draw(races, game, chosen));
}

/**
 * A race as a row of the list of tables.
 * @param {OpenRace} race
 * @param {boolean} isOpen
 * @param {string} prefix Of the button's id.
 */
export function raceRow({ id, title, names }, isOpen, prefix = "join") {
  const isOwn = current.race?.id === id && current.race.entered;
  const enter = () => {
    document.querySelector("dialog")?.close();
    return isOwn ? openStandings() : ask({ type: "join", name: names[0] });
  };
  const label = t(isOwn ? "web.race.standings" : "web.race.join");
  const isOffered = isOpen || isOwn;
  return el(
    "li",
    {},
    fill(
      button(label, enter, { id: `${prefix}-${id}`, class: "item", disabled: !isOffered }),
      el("b", {}, `${t("web.race.title")} · ${title}`),
      el("small", {}, names.join(", ")),
      el("small", {}, !isOffered && t("web.race.closed")),
      isOffered && el("span", { class: "way" }, label, icon("next")),
    ),
  );
}
