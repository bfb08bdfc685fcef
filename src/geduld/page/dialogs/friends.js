/** The score against each friend, their challenges, and a field for a link that was received. */

/** @import { Events, Score } from "../protocol.js" */

import { ask, followLink } from "../actions.js";
import { button, el, form, iconButton } from "../dom.js";
import { t } from "../texts.js";
import { followLanguage, grid, openDialog } from "./dialog.js";
import { pager } from "./games.js";
import { onReport, renew } from "./reports.js";

export function mountFriends() {
  onReport("friends", draw);
}

/** @param {Events["friends"]} list */
function draw({ scores, duels, page, more }) {
  const show = (other = page) => renew(dialog, { type: "friends", page: other });
  const forget = async (/** @type {Score} */ { name }) =>
    (await ask({ type: "forget", name })) && show(0);
  /** @param {Promise<boolean>} done */
  const closeAfter = async (done) => (await done) && dialog.close();
  const rows = duels.map(({ id, title, text, open }) => {
    // The comparison opens over this list, and a deal needs the table.
    const go = () =>
      ask({ type: "take_up", challenge: id }).then((done) => done && open && dialog.close());
    const about = { id: `duel-${id}-open`, "aria-describedby": `duel-${id}` };
    return el(
      "li",
      {},
      el("div", { id: `duel-${id}` }, el("b", {}, title), el("small", {}, text)),
      open
        ? button(t("web.friends.play"), go, { ...about, class: "button primary" })
        : button(t("web.command.compare"), go, about),
    );
  });
  const dialog = openDialog(
    "friends",
    t("web.command.friends"),
    scores.length ? scoreboard(scores, forget) : el("p", {}, t("web.friends.none")),
    pasteField((text) => closeAfter(followLink(text))),
    rows.length > 0 && el("ul", { class: "history duels" }, ...rows),
    (page > 0 || more) && pager(page, more, show),
    scores.length > 0 && el("p", { class: "note" }, t("web.friends.rule")),
  );
  followLanguage(dialog, show);
}

/** @param {Score[]} scores @param {(score: Score) => unknown} forget */
function scoreboard(scores, forget) {
  const headings = ["against", "score", "level"].map((key) => t(`web.friends.${key}`));
  const rows = scores.map((score) => {
    const { label, ahead, behind, level, open } = score;
    return [
      el("span", {}, label, open > 0 && el("small", {}, t("web.friends.waiting", { count: open }))),
      el("b", {}, `${ahead} : ${behind}`),
      `${level}`,
      iconButton("close", t("web.friends.remove", { name: label }), () => forget(score)),
    ];
  });
  const removing = el("span", { class: "unseen" }, t("web.games.remove"));
  return grid(t("web.friends.score"), [...headings, removing], rows);
}

/** A text area keeps the line breaks of a link that was wrapped. @param {(text: string) => unknown} follow */
function pasteField(follow) {
  const field = el("textarea", {
    id: "friends-link",
    rows: 1,
    required: true,
    spellcheck: "false",
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.form?.requestSubmit();
  });
  return form(
    () => follow(field.value),
    { class: "apart" },
    el("label", { for: field.id }, t("web.friends.paste")),
    el("div", { class: "entry" }, field, el("button", { class: "button" }, t("web.friends.open"))),
  );
}
