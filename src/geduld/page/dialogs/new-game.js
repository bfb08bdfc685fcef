/** Choosing the next game: which patience, at what level, by which rules, and which deal. */

/** @import { Layout } from "../protocol.js" */

import { ask, keepHouseRules, newDeal, search } from "../actions.js";
import { button, el, form } from "../dom.js";
import { lastLevel, layoutOf, model } from "../model.js";
import { t } from "../texts.js";
import { choice, followLanguage, openDialog } from "./dialog.js";
import { difficultyChoice, keepWish } from "./difficulty-choice.js";
import { gameChoice } from "./patiences.js";
import { ruleChoice } from "./rule-choice.js";

/**
 * @typedef {object} Chosen What was chosen in this dialog so far.
 * @property {string} game
 * @property {number} [level]
 * @property {string} wish
 * @property {Record<string, string>} rules By game.
 */

export function openNewGame() {
  draw({ game: layoutOf(model.state.name).name, wish: model.settings.difficulty, rules: {} });
}

/**
 * Nothing is sent before a button is pressed, so choosing and closing change nothing.
 * @param {Chosen} chosen
 */
function draw(chosen) {
  const { game, wish } = chosen;
  const layout = layoutOf(game);
  const { levels, turns } = layout;
  const level = levels.find((each) => each === (chosen.level ?? lastLevel(game))) ?? levels.at(-1);
  const rules = chosen.rules[game] ?? model.houseRules[game];
  const choose = (/** @type {Partial<Chosen>} */ more) => draw({ ...chosen, ...more });
  const close = () => dialog.close();
  const dealAtRandom = () => {
    close();
    return newDeal({ game, level, rules }, () => keepWish(wish));
  };
  const what = el(
    "div",
    { class: "stacked" },
    gameChoice("game", game, (name) => choose({ game: name }), { illustrated: true }),
  );
  const how = el(
    "div",
    { class: "stacked" },
    level !== undefined &&
      choice(
        "level",
        t("web.new.level"),
        levels.map((each) => [`${each}`, t("web.level", { level: each })]),
        `${level}`,
        (value) => choose({ level: Number(value) }),
        t("web.new.level_note", { count: turns[level] }),
      ),
    difficultyChoice(wish, (other) => choose({ wish: other })),
    ruleChoice(layout, rules, (other) => choose({ rules: { ...chosen.rules, [game]: other } })),
    button(t("web.command.deal"), dealAtRandom, {
      icon: "new",
      id: "new-deal",
      class: "button primary",
      autofocus: true,
    }),
    daily(layout, close),
    byNumber({ game, level, rules }, close),
  );
  const dialog = openDialog("new", t("web.new.title"), what, how);
  followLanguage(dialog, () => draw(chosen));
}

/** @param {Layout} layout @param {() => void} close */
function daily({ name: game, daily_level: level }, close) {
  const play = () => {
    close();
    return search({ type: "daily", game }, t("web.waiting.deal"));
  };
  const showCalendar = async () => (await ask({ type: "calendar", game })) && close();
  return el(
    "div",
    { class: "apart" },
    el("b", {}, t("web.command.daily")),
    el(
      "div",
      { class: "buttons" },
      button(level ? t("web.new.today_at_level", { level }) : t("web.new.today"), play, {
        icon: "play",
        id: "new-daily",
      }),
      button(t("web.new.earlier_days"), showCalendar, { icon: "day", id: "new-calendar" }),
    ),
  );
}

/**
 * The host reads the number, so that it is read the same way everywhere.
 * @param {{game: string, level?: number, rules: string}} variant
 * @param {() => void} close
 */
function byNumber(variant, close) {
  const number = el("input", {
    id: "deal-number",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 40,
  });
  const play = async () => {
    if (!(await ask({ type: "deal", ...variant, deal: number.value }))) return;
    close();
    await keepHouseRules(variant.game, variant.rules);
  };
  return form(
    play,
    { class: "apart" },
    el("label", { for: "deal-number" }, t("web.new.number")),
    el(
      "div",
      { class: "entry" },
      number,
      el("button", { class: "button" }, t("web.new.play_number")),
    ),
    el("p", { class: "note" }, t("web.new.number_note")),
  );
}
