/** The part of the New dialog in which a player says what kind of random deal to get. */

import { ask } from "../actions.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { choice } from "./dialog.js";

const WISHES = ["any", "winnable", "easy", "medium", "hard"];

/**
 * @param {string} wish
 * @param {(wish: string) => void} choose
 */
export function difficultyChoice(wish, choose) {
  return choice(
    "difficulty",
    t("web.new.difficulty"),
    WISHES.map((each) => [each, t(`web.difficulty.${each}`)]),
    wish,
    choose,
    t(`web.new.difficulty_notes.${wish}`),
  );
}

/**
 * Have all further random deals be of this kind.
 * @param {string} value
 */
export async function keepWish(value) {
  return model.settings.difficulty === value || ask({ type: "set", name: "difficulty", value });
}
