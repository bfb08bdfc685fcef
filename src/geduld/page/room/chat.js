/** Talk at a table, in the lobby, and in private. */

/** @import { Events } from "../protocol.js" */

import { ask } from "../actions.js";
import { on } from "../connection.js";
import { el, fill, form, part, set } from "../dom.js";
import { announce } from "../messages.js";
import { model, onChange, onNewLanguage } from "../model.js";
import { Panel } from "../panels/panel.js";
import { t } from "../texts.js";
import { Audience, EVERYONE, UNDECIDED } from "./audience.js";
import { keep } from "./over-reload.js";

/**
 * @typedef {Events["said"] & {isUnread: boolean}} Line
 * @typedef {{reader: string, table: number | null, lines: Line[], to: string,
 *   isOpen: boolean}} Kept
 */

const ROOMY = "(min-width: 1200px)";
/** Private lines are counted apart, so that no talk at the table can push them out. */
const LINES_KEPT = 300;

const panel = new Panel("chat", update);
const log = el("div", { class: "log", role: "log", tabindex: 0 });
const company = el("p", { class: "note company" });
const input = el("input", {
  id: "chat-input",
  autocomplete: "off",
  enterkeyhint: "send",
  maxlength: 300,
  "aria-describedby": "chat-to",
});
const audience = new Audience(input, update);

/** @type {Line[]} In the order of the log's children. */
let lines = [];
/** @type {number | null | undefined} */
let seat;
/** @type {string[]} */
let inLobby = [];
/** @type {string | null} The name, as it was typed, to which a private line is on its way. */
let telling = null;

/** @param {Kept | null} kept What this tab showed to the same person before a reload. */
export function mountChat(kept) {
  keep("chat", kept);
  audience.chosen = kept?.to ?? EVERYONE;
  on("said", hear);
  on("tables", ({ lobby }) => {
    inLobby = lobby;
    draw();
  });
  onChange(() => {
    const [before, { table }] = [seat, model.state];
    if (table === before) return draw();
    seat = table;
    audience.changeTable();
    const restored = before === undefined ? (kept?.lines ?? []) : [];
    const staying = restored.filter(({ to }) => to || kept?.table === table);
    relog([...staying, ...lines.filter(({ to }) => to || before === undefined)]);
    if (before === undefined && (kept?.isOpen ?? matchMedia(ROOMY).matches)) open();
    return update();
  });
  onNewLanguage(() => {
    relog(lines);
    panel.redraw(open);
  });
}

/** @param {Events["said"]} said */
function hear(said) {
  const isOwn = said.name === model.hello.name;
  if (said.to && isOwn && telling !== null) {
    if (audience.chosen === telling) audience.chosen = said.to;
  } else if (said.to) audience.turnTo(partnerIn(said));
  add({ ...said, isUnread: !panel.isOpen && !isOwn });
  log.scrollTop = log.scrollHeight;
  if (!panel.isOpen) announce(`${speaker(said)}: ${said.text}`);
  update();
}

/** @param {Line} line */
function add(line) {
  const words = [el("b", {}, speaker(line)), " ", el("bdi", {}, line.text)];
  log.append(el("p", { class: line.to ? "said private" : "said" }, ...words));
  lines.push(line);
  const alike = lines.filter(({ to }) => !to === !line.to);
  if (alike.length > LINES_KEPT) {
    log.children[lines.indexOf(alike[0])].remove();
    lines = lines.filter((each) => each !== alike[0]);
  }
}

/** @param {Line[]} wanted */
function relog(wanted) {
  lines = [];
  fill(log);
  wanted.forEach(add);
  log.scrollTop = log.scrollHeight;
}

/** @param {Events["said"]} said */
function speaker({ name, to }) {
  return to ? t("web.chat.to", { name, to }) : name;
}

/** @param {Events["said"]} said A private line. */
function partnerIn({ name, to }) {
  return to && name === model.hello.name ? to : name;
}

/** Each change is kept at once, because a phone may discard a tab without a word. */
function update() {
  if (seat === undefined) return;
  draw();
  const { isOpen } = panel;
  keep("chat", { reader: model.hello.name, table: seat, lines, to: audience.chosen, isOpen });
}

function draw() {
  const { table, present } = model.state;
  fill(company, table !== null && t("web.room.present", { names: present.join(", ") }));
  const partners = lines.filter(({ to }) => to).map(partnerIn);
  const names = [...partners, ...(table === null ? inLobby : present)];
  audience.offer(names.filter((name) => name !== model.hello.name));
  set(part("tool-chat"), { "data-unread": lines.filter((line) => line.isUnread).length || null });
}

export function toggleChat() {
  if (panel.isOpen && document.activeElement === part("tool-chat")) return panel.close();
  open();
  input.focus();
}

function open() {
  set(log, { "aria-label": t("web.chat.said") });
  set(input, { "aria-label": t("web.chat.label"), placeholder: t("web.chat.label") });
  const to = el("label", { class: "audience" }, t("web.chat.audience"), audience.element);
  const send = el("button", { class: "button primary" }, t("web.send"));
  panel.open(company, log, to, form(submit, { class: "entry" }, input, send));
  const waiting = log.children[lines.findIndex(({ to, isUnread }) => to && isUnread)];
  for (const line of lines) line.isUnread = false;
  update();
  log.scrollTop = waiting instanceof HTMLElement ? waiting.offsetTop : log.scrollHeight;
}

async function submit() {
  const [typed, before, { to, text }] = [input.value, audience.chosen, audience.message];
  if (!text.trim()) return;
  if (to === UNDECIDED) return audience.element.focus();
  audience.clear();
  update();
  telling = to === EVERYONE ? null : to;
  const isSent = await ask(to === EVERYONE ? { type: "say", text } : { type: "tell", to, text });
  telling = null;
  if (isSent || input.value) return;
  input.value = typed;
  audience.chosen = audience.chosen === to ? before : UNDECIDED;
  update();
}
