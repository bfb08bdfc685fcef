/** Choosing the next game: which patience, at what level, by which rules, and which deal. */

/** @import { Layout } from "../protocol.js" */

import { ask, newDeal, playDaily } from "../actions.js";
import { on } from "../connection.js";
import { button, el, form } from "../dom.js";
import { readRules, writeRules } from "../house-rules.js";
import { keepLevel, layoutOf, model } from "../model.js";
import { t } from "../texts.js";
import { openDialog } from "./dialog.js";
import { difficultyChoice } from "./difficulty-choice.js";
import { gameChoice, levelChoice, levelOf } from "./patiences.js";
import { ruleChoice } from "./rule-choice.js";

/**
 * @typedef {object} Chosen What was chosen in this dialog so far. All else follows the settings.
 * @property {string} game
 * @property {number} [level]
 * @property {string} [wish]
 * @property {Record<string, Record<string, string>>} rules By game, the value of each rule.
 */

/** @type {(() => void) | undefined} */
let redraw;

// Another tab can change the language, the house rules and the difficulty.
on("settings", () => document.querySelector("#dialog-new[open]") && redraw?.());

export function openNewGame() {
  draw({ game: layoutOf(model.state.name).name, rules: {} });
}

/**
 * Nothing is sent before a button is pressed, so choosing and closing change nothing.
 * @param {Chosen} chosen
 */
function draw(chosen) {
  const { game, wish = model.settings.difficulty } = chosen;
  const layout = layoutOf(game);
  const level = levelOf(game, chosen.level);
  const rules = writeRules(layout, { ...readRules(model.houseRules[game]), ...chosen.rules[game] });
  const variant = { game, level, rules, keep_rules: game in chosen.rules };
  const choose = (/** @type {Partial<Chosen>} */ more) => draw({ ...chosen, ...more });
  const chooseRules = (/** @type {Record<string, string>} */ values) =>
    choose({ rules: { ...chosen.rules, [game]: { ...chosen.rules[game], ...values } } });
  const close = () => dialog.close();
  const dealAtRandom = async () => {
    close();
    const isDealt = await newDeal({ ...variant, difficulty: wish, keep_difficulty: !!chosen.wish });
    if (isDealt) keepLevel(game, chosen.level && level);
  };
  const dealByNumber = async (/** @type {string} */ deal) => {
    if (!(await ask({ type: "deal", ...variant, deal }))) return;
    keepLevel(game, chosen.level && level);
    close();
  };
  const what = el(
    "div",
    { class: "stacked" },
    gameChoice("game", game, (name) => choose({ game: name }), {
      illustrated: true,
      withOwn: true,
    }),
  );
  const how = el(
    "div",
    { class: "stacked" },
    levelChoice("level", game, level, (other) => choose({ level: other }), "web.new.level_note"),
    difficultyChoice(wish, (other) => choose({ wish: other })),
    ruleChoice(layout, rules, chooseRules),
    button(t("web.command.deal"), dealAtRandom, {
      icon: "new",
      id: "new-deal",
      class: "button primary",
      autofocus: true,
    }),
    !layout.own && daily(layout, close),
    byNumber(dealByNumber),
  );
  const dialog = openDialog("new", t("web.new.title"), what, how);
  redraw = () => draw(chosen);
}

/** @param {Layout} layout @param {() => void} close */
function daily({ name: game, daily_level: level }, close) {
  const play = () => {
    close();
    return playDaily(game);
  };
  const label = level ? t("web.new.today_at_level", { level }) : t("web.new.today");
  return button(label, play, { icon: "sun", id: "new-daily" });
}

/**
 * The host reads the number, so that it is read the same way everywhere.
 * @param {(number: string) => Promise<void>} play
 */
function byNumber(play) {
  const number = el("input", {
    id: "deal-number",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 40,
  });
  return form(
    () => play(number.value),
    { class: "apart" },
    el("label", { for: "deal-number" }, t("web.new.number")),
    el(
      "div",
      { class: "entry" },
      number,
      el("button", { class: "button" }, t("web.new.play_number")),
    ),
    el(
      "p",
      { class: "note" },
      t(`web.new.number_note.${model.hello.shared ? "shared" : "private"}`),
    ),
  );
}
