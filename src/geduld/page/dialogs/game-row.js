/** One row of the past games: its main button, and the rest once it is unfolded. */

/** @import { PastGame } from "../protocol.js" */

import { ask } from "../actions.js";
import { button, el, icon, set } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { variantName } from "../model.js";
import { review } from "../panels/review.js";
import { date, dayName, duration, t } from "../texts.js";
import { openLinkTo } from "./records.js";

/** @param {PastGame} game @param {() => void} close */
export function gameRow(game, close) {
  const { id, state, deal, daily, moves, seconds, when, note } = game;
  const rules = rulesInWords(game.game, game.rules);
  const about = { "aria-describedby": `game-${id}` };
  /** @param {string} label @param {() => unknown} action */
  const leaving = (label, action) => {
    const go = () => {
      close();
      return action();
    };
    return button(label, go, about);
  };
  const main =
    state === "aside"
      ? leaving(t("web.games.resume"), () => ask({ type: "resume", game_id: id }))
      : leaving(t("web.command.review"), () => review(id));
  const save = () => ask({ type: "record", game_id: id });
  const link = () => openLinkTo({ ...game, name: game.game });
  const figures = [`${moves}\u00a0${t("web.figures.moves", { count: moves })}`, duration(seconds)];
  const more = el(
    "div",
    { class: "more", hidden: true },
    el("p", {}, `${figures.join(" · ")} · ${note}`),
    el(
      "div",
      { class: "buttons" },
      button(t("web.records.export"), save, { ...about, icon: "export" }),
      deal && button(t("web.command.link"), link, { ...about, icon: "link" }),
    ),
  );
  const summary = el(
    "button",
    { type: "button", class: "unfold", id: `game-${id}`, "aria-expanded": false },
    icon("next"),
    el(
      "span",
      {},
      el("b", {}, variantName(game)),
      " ",
      el("span", { class: "badge", "data-state": state }, t(`web.games.${state}`)),
      rules && el("small", {}, t("web.house.in_force", { rules })),
      daily && el("small", {}, t("web.games.daily", { day: dayName(daily) })),
      deal && el("small", {}, t("web.deal_number", { deal })),
      el("small", {}, date(when)),
    ),
  );
  summary.addEventListener("click", () => {
    more.hidden = !more.hidden;
    set(summary, { "aria-expanded": !more.hidden });
  });
  return el("li", {}, summary, main, more);
}
