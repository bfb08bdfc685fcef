/** One deal among the past games: its main button, and the rest once it is unfolded. */

/** @import { Attempt, PastGame } from "../protocol.js" */

import { ask } from "../actions.js";
import { button, el, icon, iconButton, set } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { variantName } from "../model.js";
import { review } from "../panels/review.js";
import { date, dayName, duration, t } from "../texts.js";
import { openLinkTo } from "./records.js";
import { share } from "./share.js";

/**
 * @typedef {object} Place How a row stands in its list, and what it tells the list.
 * @property {boolean} isUnfolded
 * @property {() => unknown} close
 * @property {() => unknown} refresh
 * @property {() => unknown} removed
 */

/** @param {PastGame} game @param {Place} place */
export function gameRow(game, place) {
  const { id, deal, daily, others } = game;
  const number = daily && deal && `${t("web.deal_number", { deal })} · `;
  const link = () => openLinkTo({ ...game, name: game.game });
  const remove = async () => (await ask({ type: "remove", game_id: id })) && place.removed();
  const more = el(
    "div",
    { class: "unfolded", hidden: !place.isUnfolded },
    el("p", {}, number, figures(game), el("br"), game.note),
    el(
      "div",
      { class: "buttons" },
      isOpen(game) &&
        button(t("web.command.review"), reviewer(game, place), about(game, "review", "review")),
      button(t("web.records.export"), exporter(game, place), about(game, "export", "export")),
      game.can_share &&
        button(t("web.command.share"), () => share(id), about(game, "share", "share")),
      (deal || daily) && button(t("web.command.link"), link, about(game, "link", "link")),
      button(t("web.games.remove"), remove, about(game, "remove", "close")),
    ),
    others.length > 0 && el("h3", {}, t("web.games.others")),
    others.length > 0 && el("ul", {}, ...others.map((other) => attemptRow(other, place))),
  );
  const toggle = el(
    "button",
    { type: "button", class: "unfold", id: `game-${id}`, "aria-expanded": place.isUnfolded },
    icon("next"),
    summary(game),
  );
  toggle.addEventListener("click", () => {
    more.hidden = !more.hidden;
    set(toggle, { "aria-expanded": !more.hidden });
  });
  return el("li", {}, toggle, mainButton(game, place), more);
}

/** @param {PastGame} game */
function summary(game) {
  const { deal, daily, attempts, last_played } = game;
  const rules = rulesInWords(game.game, game.rules);
  const lines = [
    rules && t("web.house.in_force", { rules }),
    daily ? t("web.games.daily", { day: dayName(daily) }) : deal && t("web.deal_number", { deal }),
    date(last_played),
  ].map((line) => line && el("small", {}, line));
  const name = el("b", {}, variantName(game).replace(/ (?=\d)/, "\u00a0"));
  const count = el("span", { class: "badge" }, t("web.games.attempts", { count: attempts }));
  return el("span", {}, name, " ", badge(game), " ", attempts > 1 && count, ...lines);
}

/** @param {Attempt} attempt @param {Place} place */
function attemptRow(attempt, place) {
  const { id, when, note } = attempt;
  const lines = [date(when), figures(attempt), note].map((line) => el("small", {}, line));
  const label = t("web.records.export");
  const save = iconButton("export", label, exporter(attempt, place), about(attempt, "export"));
  return el(
    "li",
    {},
    el("div", { id: `game-${id}` }, badge(attempt), ...lines),
    el("div", { class: "buttons" }, save, mainButton(attempt, place)),
  );
}

/** An unfinished game is there to be played, and any other to be reviewed. */
function mainButton(/** @type {Attempt} */ attempt, /** @type {Place} */ place) {
  if (!isOpen(attempt))
    return button(t("web.command.review"), reviewer(attempt, place), about(attempt, "review"));
  const resume = () => {
    place.close();
    return ask({ type: "resume", game_id: attempt.id });
  };
  return button(t("web.games.resume"), resume, {
    ...about(attempt, "resume"),
    class: "button primary",
  });
}

/** @param {Attempt} attempt @param {Place} place */
function reviewer({ id }, { close }) {
  return () => {
    close();
    return review(id);
  };
}

/** An unfinished game's record costs its EP, so the list is asked for again. */
function exporter(/** @type {Attempt} */ attempt, /** @type {Place} */ { refresh }) {
  return async () => {
    if (!(await ask({ type: "record", game_id: attempt.id })) || !isOpen(attempt)) return;
    document.querySelector("#dialog-record")?.addEventListener("close", refresh);
  };
}

/** A button's attributes. @param {Attempt} attempt @param {string} name @param {string} [icon] */
function about({ id }, name, icon) {
  return { id: `game-${id}-${name}`, "aria-describedby": `game-${id}`, ...(icon && { icon }) };
}

/** @param {Attempt} attempt */
function isOpen({ state }) {
  return state === "aside" || state === "running";
}

/** Somebody else's game has their name in place of a result. @param {Attempt} attempt */
function badge({ state, played_by }) {
  return el("span", { class: "badge", "data-state": state }, played_by ?? t(`web.games.${state}`));
}

/** @param {Attempt} attempt */
function figures({ moves, seconds }) {
  return `${moves}\u00a0${t("web.figures.moves", { count: moves })} · ${duration(seconds)}`;
}
