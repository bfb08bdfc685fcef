/** The part of the New dialog in which a player changes a game's rules. */

/** @import { Layout } from "../protocol.js" */

import { button, el } from "../dom.js";
import { readRules, rulesInWords, ruleText } from "../house-rules.js";
import { hasText, t } from "../texts.js";
import { choice } from "./dialog.js";

/**
 * It is folded until the player opens it. Its heading says which rules are changed.
 * @param {Layout} layout
 * @param {string} rules
 * @param {(values: Record<string, string>) => void} choose Takes the rules that were chosen.
 */
export function ruleChoice(layout, rules, choose) {
  const values = { ...layout.own_rules, ...readRules(rules) };
  const isLooser = (/** @type {string} */ rule) =>
    layout.looser_values[rule].includes(values[rule]);

  /** @param {[rule: string, own: string]} entry */
  const one = ([rule, own]) => {
    const caution = `game.${layout.name}.caution.${rule}.${values[rule]}`;
    /** @param {string} value */
    const label = (value) =>
      el(
        "span",
        {},
        ruleText(layout, `${rule}.values.${value}`),
        value === own && el("small", {}, " ", t("web.house.own")),
      );
    return choice(
      `rule-${rule}`,
      ruleText(layout, `${rule}.name`),
      layout.rule_values[rule].map((value) => [value, label(value)]),
      values[rule],
      (value) => choose({ [rule]: value }),
      isLooser(rule) ? t("web.house.looser") : hasText(caution) && t(caution),
    );
  };
  const reset = () => {
    choose(layout.own_rules);
    document.getElementById("house-summary")?.focus();
  };
  const changes = rulesInWords(layout.name, rules) || t("web.house.none");
  const cost = Object.keys(values).some(isLooser) && t("web.house.half_points");
  return el(
    "details",
    { id: "house-choice", open: !!document.querySelector("#house-choice[open]") },
    el(
      "summary",
      { id: "house-summary" },
      el("b", {}, t("web.house.title")),
      " ",
      el("small", {}, [changes, cost].filter(Boolean).join(" · ")),
    ),
    el(
      "div",
      { class: "stacked" },
      ...Object.entries(layout.own_rules).map(one),
      rules !== "" && button(t("web.house.reset"), reset, { icon: "undo" }),
      el("p", { class: "note" }, t("web.house.note")),
    ),
  );
}
