/** The illustrated manual. Its pages come from the host; the cards in them are drawn here. */

/** @import { ManualPage } from "../transport/types.js" */

import { nextExercise } from "../actions.js";
import { loadManual, on } from "../connection.js";
import { diagram } from "../deck/diagram.js";
import { suitSign } from "../deck/face.js";
import { button, el, fill, set } from "../dom.js";
import { say } from "../messages.js";
import { layoutOf, model } from "../model.js";
import { cardName, t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";

export function mountManual() {
  on("manual", ({ page }) => openManual(page));
}

/** @param {number} [number] The first page about the game on the table, if left out. */
export async function openManual(number) {
  const pages = await loadManual();
  if (!pages) return say(t("web.link.not_sent"), { tone: "refusal" });
  const game = layoutOf(model.state.name).title;
  show(
    pages,
    number ??
      Math.max(
        0,
        pages.findIndex(({ title }) => title.includes(game)),
      ),
  );
}

/** @param {ManualPage[]} pages @param {number} number */
function show(pages, number) {
  const turnTo = (/** @type {number} */ other) => () => show(pages, other);
  const contents = pages.map(({ title }, n) =>
    button(title, turnTo(n), { class: "item", "aria-current": n === number ? "page" : null }),
  );
  const { title, html } = pages[number];
  const heading = el("h3", { tabindex: -1 }, title);
  const onward =
    pages[number + 1] && button(pages[number + 1].title, turnTo(number + 1), { icon: "next" });
  const dialog = openDialog(
    "manual",
    t("web.command.rules"),
    el("nav", { "aria-label": t("web.manual.contents") }, ...contents),
    el(
      "article",
      { tabindex: 0 },
      heading,
      ...illustrated(html, () => dialog.close()),
      el("div", { class: "buttons" }, onward),
    ),
  );
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  heading.focus();
  followLanguage(dialog, async () => {
    const translated = await loadManual();
    if (translated && dialog.open) show(translated, number);
  });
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
