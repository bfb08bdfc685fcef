/** The patiences on offer, each with a picture and a sentence. The originals come first. */

/** @import { Layout } from "../protocol.js" */

import { ask, switchTo } from "../actions.js";
import { diagram } from "../deck/diagram.js";
import { button, el, fill, iconButton, set } from "../dom.js";
import { lastLevel, layoutOf, model, offeredGames } from "../model.js";
import { t } from "../texts.js";
import { choice, followLanguage, openDialog } from "./dialog.js";
import { filePicker } from "./files.js";

/** A list to change to any patience. A game of it that was put aside goes on. */
export function openPatiences() {
  /** @param {Layout} layout */
  const entry = (layout) => {
    const { name, title } = layout;
    const play = () => {
      dialog.close();
      return switchTo(name);
    };
    const words = el("span", {}, el("b", {}, title), " ", el("small", {}, about(name)));
    const attributes = { class: "patience", id: `patience-${name}` };
    return fill(button(title, play, attributes), picture(layout), words);
  };
  const group = (/** @type {boolean} */ original) =>
    el(
      "div",
      { class: "patiences" },
      ...model.hello.games.filter((layout) => layout.original === original).map(entry),
    );
  const dialog = openDialog(
    "patiences",
    t("web.command.patiences"),
    group(true),
    el("h3", {}, t("web.new.relatives")),
    group(false),
    ...ownOnes(model.ownGames.map(layoutOf), entry),
  );
  followLanguage(dialog, openPatiences);
}

/**
 * Only a server's operator can add a patience there.
 * @param {Layout[]} own
 * @param {(layout: Layout) => HTMLElement} entry
 */
function ownOnes(own, entry) {
  const list = (/** @type {HTMLElement[]} */ entries) =>
    el("div", { class: "patiences" }, ...entries);
  if (model.hello.shared) {
    return own.length ? [el("h3", {}, t("web.own.heading_shared")), list(own.map(entry))] : [];
  }
  const removable = (/** @type {Layout} */ layout) => {
    const forget = async () =>
      (await ask({ type: "forget_patience", game: layout.name })) && openPatiences();
    const label = t("web.own.remove", { game: layout.title });
    return el("div", { class: "removable" }, entry(layout), iconButton("close", label, forget));
  };
  return [
    el("h3", {}, t("web.own.heading")),
    own.length ? list(own.map(removable)) : el("p", { class: "note" }, t("web.own.add_note")),
    ...filePicker(t("web.own.add"), "button"),
  ];
}

/**
 * Radio buttons for the patiences.
 * @param {string} name
 * @param {string} chosen
 * @param {(game: string) => void} choose
 * @param {{illustrated?: boolean, withOwn?: boolean}} options Whether to add pictures with the
 *   chosen one's sentence, and the patiences besides the five.
 */
export function gameChoice(name, chosen, choose, { illustrated = false, withOwn = false } = {}) {
  const games = withOwn ? offeredGames(chosen) : model.hello.games;
  const radios = choice(
    name,
    t("web.new.game"),
    games.map((layout) => [layout.name, layout.title, illustrated && picture(layout)]),
    chosen,
    choose,
    illustrated && about(chosen),
  );
  for (const [n, label] of radios.querySelectorAll("label").entries()) {
    set(label, { class: games[n].original ? "original" : "relative" });
  }
  return radios;
}

/**
 * The level that is chosen for a patience, or else the last one played. None if it has no levels.
 * @param {string} game
 * @param {number} [chosen]
 */
export function levelOf(game, chosen) {
  const { levels } = layoutOf(game);
  return levels.find((each) => each === (chosen ?? lastLevel(game))) ?? levels.at(-1);
}

/**
 * Radio buttons for a patience's levels, if it has any.
 * @param {string} name
 * @param {string} game
 * @param {number | undefined} level
 * @param {(level: number) => void} choose
 * @param {string} [note] The key of a text about how many cards the level turns.
 */
export function levelChoice(name, game, level, choose, note) {
  if (level === undefined) return null;
  const { levels, turns } = layoutOf(game);
  return choice(
    name,
    t("web.new.level"),
    levels.map((each) => [`${each}`, t("web.level", { level: each })]),
    `${level}`,
    (value) => choose(Number(value)),
    note && t(note, { count: turns[level] }),
  );
}

/** @param {string} game */
function about(game) {
  const { own, big_pile, foundations, ranks, piles } = layoutOf(game);
  if (!own) return t(`game.${game}.about`);
  const cards = foundations.length * ranks.length;
  return t(`web.own.about.${big_pile ? "turned" : "dealt"}`, { cards, piles });
}

/** @param {Layout} layout */
function picture(layout) {
  const drawn = diagram(layout, layout.opening, "large");
  return el("div", { class: "picture", "aria-hidden": true }, drawn);
}
