/** The catalogue of texts in the reader's language. */

/** @type {Record<string, string>} */
let catalogue = {};

/** The game whose own wording is used where it has one, such as Konträr's "Bauer" for the jack. */
let game = "";

/** The language whose catalogue is loaded. */
export let language = "";

/** The language to ask for until the player's settings are known. */
export const browserLanguage =
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["de", "en"].includes(code)) ??
  "en";

/** @param {string} wanted A language. @param {Record<string, string>} texts */
export function useCatalogue(wanted, texts) {
  catalogue = texts;
  language = wanted;
  document.documentElement.lang = wanted;
}

/** @param {string} name */
export function speakOf(name) {
  game = name;
}

/**
 * A text with its placeholders filled. `count` chooses between singular and plural.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const text =
    catalogue[`game.${game}.${key}`] ??
    catalogue[key] ??
    catalogue[`${key}.${values.count === 1 ? "one" : "other"}`];
  if (text === undefined) console.error(`No text for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/** Whether there is a text that only some games have. @param {string} key */
export function hasText(key) {
  return key in catalogue;
}

/** Keep a figure on one line with its per cent sign. @param {string} text */
export function unbroken(text) {
  return text.replaceAll(" %", "\u00a0%");
}

/** @param {string} code Such as `QS`. */
export function cardName(code) {
  const rank = t(`card.rank.${code.slice(0, -1)}`);
  return t("card.name", { rank, suit: t(`card.suit.${code.slice(-1)}`) });
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.floor(seconds);
  const two = (/** @type {number} */ n) => `${Math.floor(n) % 60}`.padStart(2, "0");
  if (whole < 3600) return `${Math.floor(whole / 60)}:${two(whole)}`;
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

/** @param {number} seconds Since 1970. */
export function date(seconds) {
  return new Date(seconds * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/** @param {string} day An ISO date, which stays the same day in every time zone. */
export function dayName(day) {
  return new Date(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
}
