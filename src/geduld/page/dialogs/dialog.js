/** Modal dialogs. None of them touches the game until one of its buttons is pressed. */

/** @import { Child } from "../dom.js" */

import { button, el, fill, iconButton, part } from "../dom.js";
import { onNewLanguage } from "../model.js";
import { t } from "../texts.js";
import { catchBack } from "./back.js";

/** @type {Map<HTMLDialogElement, () => unknown>} For each open dialog, how to draw it again. */
const redraws = new Map();

onNewLanguage(() => {
  for (const [dialog, redraw] of redraws) if (dialog.open) redraw();
});

/**
 * Open a dialog, or give new content to the open one of that name. That keeps its focus and its
 * scroll position, and what was typed into its fields.
 * @param {string} name
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(name, title, ...content) {
  const id = `dialog-${name}`;
  const open = document.querySelector(`#${id}[open]`);
  const dialog = open instanceof HTMLDialogElement ? open : create(id);
  const focused = open && document.activeElement?.id;
  const typed = fieldsOf(dialog);
  const scrolled = dialog.querySelector(".content")?.scrollTop ?? 0;
  const body = el("div", { class: "content", tabindex: 0 }, ...content);
  const heading = el("h2", { id: `${id}-title`, tabindex: -1 }, title);
  fill(
    dialog,
    el(
      "div",
      { class: "heading" },
      heading,
      iconButton("close", t("web.close"), () => dialog.close()),
    ),
    body,
    el("p", { class: "complaint", role: "alert" }),
  );
  for (const field of fieldsOf(dialog)) {
    field.value = typed.find(({ id }) => id === field.id)?.value ?? field.value;
  }
  if (!open) dialog.showModal();
  body.scrollTop = scrolled;
  const wanted = focused ? document.getElementById(focused) : dialog.querySelector("[autofocus]");
  (wanted instanceof HTMLElement ? wanted : heading).focus({ preventScroll: !!open });
  return dialog;
}

/**
 * Have an open dialog drawn again if the language changes, as it can in another tab.
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} redraw
 */
export function followLanguage(dialog, redraw) {
  redraws.set(dialog, redraw);
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {{name?: string, title?: string, no?: string, reasons?: string[],
 *   other?: [label: string, action: () => unknown]}} words `other` is a further way to say no.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, words = {}) {
  const no = button(words.no ?? t("web.cancel"), () => dialog.close(), { autofocus: true });
  const agree = button(yes, () => dialog.close("yes"), { class: "button primary" });
  const other = words.other && button(words.other[0], () => dialog.close("other"));
  const paragraphs = [...(words.reasons ?? []), question].map((text) => el("p", {}, text));
  const dialog = openDialog(
    words.name ?? "question",
    words.title ?? t("web.are_you_sure"),
    el("div", { id: "question" }, ...paragraphs),
    el("div", { class: "buttons" }, no, other, agree),
  );
  dialog.setAttribute("aria-describedby", "question");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue === "yes");
      if (dialog.returnValue === "other") words.other?.[1]();
    });
  });
}

/**
 * Radio buttons in a row.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: Child, sample?: Child][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @param {string | false} [note]
 */
export function choice(name, legend, options, chosen, choose, note) {
  const radios = options.map(([value, label, sample]) => {
    const input = el("input", {
      type: "radio",
      name,
      value,
      id: `${name}-${value}`,
      checked: value === chosen,
    });
    input.addEventListener("change", () => choose(value));
    return el("label", {}, input, el("span", {}, sample, label));
  });
  const group = el("div", { class: "segments" }, ...radios);
  return el(
    "fieldset",
    { class: "choice" },
    el("legend", {}, legend),
    group,
    note && el("small", {}, note),
  );
}

/**
 * @param {string} caption
 * @param {Child[]} headings
 * @param {Child[][]} rows The first cell of each names its row.
 */
export function grid(caption, headings, rows) {
  const row = (/** @type {Child[]} */ [first, ...others]) =>
    el("tr", {}, el("th", { scope: "row" }, first), ...others.map((cell) => el("td", {}, cell)));
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows.map(row)));
  return el("div", { class: "grid", role: "group", "aria-label": caption, tabindex: 0 }, table);
}

/**
 * The fields that the player can type into.
 * @param {HTMLDialogElement} dialog
 */
function fieldsOf(dialog) {
  const fields = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")];
  return fields.filter((field) => field.matches("[id]:not([type], [readonly])"));
}

/** @param {string} id */
function create(id) {
  const dialog = document.body.appendChild(el("dialog", { id, "aria-labelledby": `${id}-title` }));
  catchBack();
  dialog.addEventListener("close", () => {
    dialog.remove();
    redraws.delete(dialog);
    if (document.activeElement === document.body) part("board").focus();
  });
  dialog.addEventListener("mousedown", ({ target, detail }) => {
    if (target === dialog && detail === 1) dialog.close();
  });
  return dialog;
}
