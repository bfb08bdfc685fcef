/** The settings. Each acts at once. */

import { ask } from "../actions.js";
import { on } from "../connection.js";
import { el } from "../dom.js";
import { model } from "../model.js";
import { playSample } from "../sounds/sounds.js";
import { t } from "../texts.js";
import { choice, followLanguage, openDialog } from "./dialog.js";

const GROUPS = {
  table: ["theme", "felt", "card_back", "large_print", "four_colours", "left_handed"],
  play: ["one_tap", "autoplay", "pointing", "live", "warning"],
  calm: ["speed", "sounds", "show_clock", "show_points"],
  general: ["language"],
};

/**
 * The values of the settings that are not switches, in the order in which they are shown.
 * @type {Record<string, string[]>}
 */
const CHOICES = {
  language: ["auto", "de", "en"],
  theme: ["auto", "light", "dark"],
  felt: ["green", "blue", "wine"],
  card_back: ["classic", "waves", "meadow"],
  one_tap: ["auto", "on", "off"],
  live: ["off", "on", "chance", "both"],
  speed: ["slow", "normal", "fast", "instant"],
};

/** @type {Record<string, (value: string) => HTMLElement>} */
const SAMPLES = {
  felt: (value) => el("i", { class: "felt-sample", "data-felt": value }),
  card_back: (value) => el("i", { class: "back-sample", "data-card-back": value }),
};

const OWN_WORDS = new Set(["live", "one_tap"]);
const EXPLAINED = new Set([...GROUPS.play, "large_print", "four_colours", "left_handed"]);

export function mountSettings() {
  on("settings", showValues);
}

export function openSettings() {
  const section = (/** @type {keyof typeof GROUPS} */ group) =>
    el(
      "section",
      {},
      el("h3", {}, t(`web.settings.groups.${group}`)),
      ...GROUPS[group].map((name) => (name in CHOICES ? radios(name) : toggle(name))),
    );
  const dialog = openDialog(
    "settings",
    t("web.command.settings"),
    el("div", {}, section("general"), section("table")),
    el("div", {}, section("play"), section("calm")),
  );
  followLanguage(dialog, openSettings);
}

/** Bring the controls up to date after a change in another tab, or after a refusal. */
function showValues() {
  for (const input of document.querySelectorAll("input")) {
    if (!input.closest("#dialog-settings")) continue;
    const value = model.settings[input.name];
    input.checked = value === (input.type === "radio" ? input.value : "on");
  }
}

/** @param {string} name @param {string} value */
async function change(name, value) {
  if (name === "sounds" && value === "on") playSample();
  if (!(await ask({ type: "set", name, value }))) showValues();
}

/** @param {string} name */
function note(name) {
  return EXPLAINED.has(name) && t(`web.settings.notes.${name}`);
}

/** @param {string} name */
function radios(name) {
  return choice(
    name,
    t(`web.settings.${name}`),
    CHOICES[name].map((value) => [
      value,
      t(`web.settings.${OWN_WORDS.has(name) ? `values_of.${name}` : "values"}.${value}`),
      SAMPLES[name]?.(value),
    ]),
    model.settings[name],
    (value) => change(name, value),
    note(name),
  );
}

/** @param {string} name */
function toggle(name) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    name,
    id: `setting-${name}`,
    checked: model.settings[name] === "on",
  });
  input.addEventListener("change", () => change(name, input.checked ? "on" : "off"));
  const words = el("span", {}, t(`web.settings.${name}`), " ", el("small", {}, note(name)));
  return el("label", { class: "toggle" }, words, input);
}
