/** The part of the New dialog in which a player says what kind of random deal to get. */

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
