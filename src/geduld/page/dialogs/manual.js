/** The illustrated manual. Its pages come from the host; the cards in them are drawn here. */

/** @import { ManualPage } from "../transport/types.js" */

import { nextExercise } from "../actions.js";
import { loadManual, on, request } from "../connection.js";
import { diagram } from "../deck/diagram.js";
import { suitSign } from "../deck/face.js";
import { button, el, fill, set } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { say } from "../messages.js";
import { gameOnScreen, layoutOf, model } from "../model.js";
import { cardName, t } from "../texts.js";
import { controls } from "./controls.js";
import { followLanguage, openDialog } from "./dialog.js";

/** @typedef {number | "controls"} Place A chapter's number, or the page about the controls. */
/** @typedef {"html" | "typed_html"} Wording */

/** @type {ManualPage | null} The rules that the host last wrote for a patience of one's own. */
let ownPage = null;

export function mountManual() {
  on("manual", ({ page }) => openManual(page ?? undefined, "typed_html"));
  on("own_rules", (page) => {
    ownPage = page;
  });
}

/** The name of the patience that the player sees. */
function gameShown() {
  const { table, name } = model.state;
  return gameOnScreen()?.name ?? (table === null ? "" : name);
}

/** The manual's pages. The rules of an own patience on the screen are the last. */
async function loadChapters() {
  const [chapters, game] = [await loadManual(), gameShown()];
  if (!chapters || !layoutOf(game).own) return chapters;
  const refusal = await request({ type: "own_rules", game });
  return refusal || !ownPage ? chapters : [...chapters, ownPage];
}

/**
 * @param {Place} [place] The rules of the game on the screen, if left out.
 * @param {Wording} wording Someone who has typed the command reads about commands.
 */
export async function openManual(place, wording = "html") {
  const chapters = await loadChapters();
  if (place === "controls") return show(chapters ?? [], place, wording);
  if (!chapters) return say(t("web.link.not_sent"), { tone: "refusal" });
  const rules = chapters.findIndex(({ game }) => game === gameShown());
  show(chapters, place ?? Math.max(0, rules), wording);
}

/** @param {ManualPage[]} chapters @param {Place} place @param {Wording} wording */
function show(chapters, place, wording) {
  /** @type {Place[]} */
  const places = [...chapters.keys()];
  places.splice(1, 0, "controls");
  const titleOf = (/** @type {Place} */ each) =>
    each === "controls" ? t("web.manual.controls") : chapters[each].title;
  /** @param {Place} other @param {Parameters<typeof button>[2]} attributes */
  const link = (other, attributes) =>
    button(titleOf(other), () => show(chapters, other, wording), attributes);
  const contents = places.map((each) =>
    link(each, { class: "item", "aria-current": each === place ? "page" : null }),
  );
  const heading = el("h3", { tabindex: -1 }, titleOf(place));
  const next = places[places.indexOf(place) + 1];
  const dialog = openDialog(
    "manual",
    t("web.command.rules"),
    el("nav", { "aria-label": t("web.manual.contents") }, ...contents),
    el(
      "article",
      { tabindex: 0 },
      heading,
      place !== "controls" && houseRules(chapters[place]),
      ...(place === "controls"
        ? controls()
        : illustrated(chapters[place][wording], () => dialog.close())),
      el("div", { class: "buttons" }, next !== undefined && link(next, { icon: "next" })),
    ),
  );
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  heading.focus();
  followLanguage(dialog, async () => {
    const translated = await loadChapters();
    if (dialog.open) show(translated ?? chapters, place, wording);
  });
}

/** @param {ManualPage} chapter It has the standard rules, which the game may depart from. */
function houseRules(chapter) {
  const game = gameOnScreen();
  if (!game?.rules || game.name !== chapter.game) return null;
  const rules = rulesInWords(game.name, game.rules);
  return el("p", {}, el("b", {}, t("web.manual.house_rules", { rules })));
}

/** @param {string} html @param {() => void} close */
function illustrated(html, close) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const heading of body.querySelectorAll("h1, h2, h3")) {
    heading.replaceWith(el("h4", {}, ...heading.childNodes));
  }
  for (const span of body.querySelectorAll("[data-card]")) {
    const code = span.getAttribute("data-card") ?? "";
    set(span, {
      class: `inline-card suit-${code.slice(-1)}`,
      role: "img",
      "aria-label": cardName(code),
    });
    fill(span, t(`card.index.${code.slice(0, -1)}`), suitSign(code.slice(-1)));
  }
  for (const figure of body.querySelectorAll("[data-board]")) {
    const board = JSON.parse(figure.getAttribute("data-board") ?? "");
    fill(figure, diagram(layoutOf(board.game), board, "compact"));
    const theme = figure.getAttribute("data-theme");
    const tryIt = () => {
      close();
      return nextExercise({ game: board.game, theme, number: 1 });
    };
    const offer = theme && button(t("web.worked.try"), tryIt, { icon: "exercise" });
    if (offer) figure.after(el("div", { class: "buttons" }, offer));
  }
  for (const wide of body.querySelectorAll("table, pre")) set(wide, { tabindex: 0 });
  return [...body.childNodes];
}
