/**
 * Hints and verdicts, shown on the table with what the player may want to do next. They are about
 * the running game, so they end a review that hides it.
 */

/** @import { Events } from "../protocol.js" */

import { onTrialWanted, playerOf } from "../actions.js";
import { on } from "../connection.js";
import { withParts } from "../deferred.js";
import { announce, say } from "../messages.js";
import { setReviewed } from "../model.js";
import { t, unbroken } from "../texts.js";
import { command, offers } from "./commands.js";
import { board } from "./table.js";

export function mountCoach() {
  on("hint", showHint);
  onTrialWanted((moves) => withParts((parts) => parts.tryOut(moves))());
  on("chance", ({ live, text }) => {
    if (live) return;
    setReviewed(null);
    say(unbroken(text), { tone: "advice", offers: offers("hint") });
  });
  let lastLive = "";
  on("verdict", ({ verdict, live, text }) => {
    if (live) {
      if (verdict !== lastLive) announce(text);
      lastLive = verdict;
      return;
    }
    setReviewed(null);
    if (verdict === "winnable") say(text, { tone: "good", offers: offers("solution") });
    else if (verdict === "lost")
      say(text, { tone: "refusal", offers: offers("rescue", "review", "deal") });
    else say(text, { tone: "advice" });
  });
}

/** @param {Events["hint"]} hint */
function showHint({ step, pile, move, draws, code, blocked, text }) {
  setReviewed(null);
  board.suggest({ pile, move, draws });
  /** @type {import("../messages.js").Offer[]} */
  let next = code === "shuffle" ? offers("shuffle") : offers("undo", "winnable", "deal");
  if (blocked) next = [...next, ...offers("why")];
  if (step === 1)
    next = [[t("web.hint.show"), command("hint").run, "replace"], ...offers("why_not")];
  else if (move) next = [[t("web.hint.play"), playerOf(move, draws)], ...offers("why", "why_not")];
  say(text, { tone: "advice", offers: next });
}
