/**
 * On an iPhone or iPad, the app on the home screen has storage of its own, and Safari deletes that
 * of a page which nobody visits. So a newcomer is sent to the home screen before the first game,
 * and both sides show the way for games that have been played already.
 */

import { confirmed, followLanguage, openDialog } from "../dialogs/dialog.js";
import { button, el } from "../dom.js";
import { onNewPosition } from "../model.js";
import { command } from "../table/commands.js";
import { t } from "../texts.js";
import { recall, remember } from "./places.js";
import { hasSavedTable } from "./snapshot.js";

/** Only Apple's browsers have `standalone`, and a Mac has no touch screen. */
const standalone = /** @type {{standalone?: boolean}} */ (navigator).standalone;
const isApplePhone = standalone !== undefined && navigator.maxTouchPoints > 0;

/** Until this is noted, any table that was kept is taken for a sign of games. */
let hasGames = recall("played") ?? hasSavedTable();

export function isInstalled() {
  return standalone === true || matchMedia("(display-mode: standalone)").matches;
}

/** Whether a copy on the home screen would start without the games that are here. */
export function wouldStartEmpty() {
  return isApplePhone && !isInstalled();
}

/** Called before Python has loaded, so that a newcomer need not wait for it twice. */
export function adviseNewcomer() {
  if (!isApplePhone || hasGames) return;
  remember("played", false);
  onNewPosition(({ game }) => game?.move_count && noteGames());
  if (wouldStartEmpty()) openAdvice();
}

/** Called once the table is up, because a backup needs the host. */
export function offerToCarryOver() {
  if (!isApplePhone || recall("advised")) return;
  if (isInstalled() && !hasGames) askForSafarisGames();
  if (wouldStartEmpty() && hasGames) {
    remember("advised", true);
    openAdvice();
  }
}

/** The player has made a move or imported a file, and has been advised before that. */
export function noteGames() {
  if (hasGames || !isApplePhone) return;
  hasGames = true;
  remember("played", true);
  remember("advised", true);
}

/** @returns {[string, () => unknown][]} */
export function homeScreenOffers() {
  return wouldStartEmpty() ? [[t("web.app.home.offer"), openAdvice]] : [];
}

/** @returns {string | false} For the copy on the home screen, how to fetch Safari's games. */
export function carryingText() {
  return isApplePhone && isInstalled() && t("web.app.home.left_behind");
}

/** Someone who says yes but restores nothing is asked again at the next start. */
async function askForSafarisGames() {
  const words = {
    name: "safari",
    title: t("web.app.home.from_safari"),
    no: t("web.app.home.start_afresh"),
  };
  if (await confirmed(t("web.app.home.left_behind"), t("web.app.home.bring"), words))
    command("import").run();
  else remember("advised", true);
}

function openAdvice() {
  const steps = hasGames ? ["save", "add", "restore"] : ["add", "start"];
  const backup = command("backup");
  const dialog = openDialog(
    "home-screen",
    t("web.app.home.title"),
    el("p", {}, t("web.app.home.why")),
    hasGames && el("p", {}, t("web.app.home.starts_empty")),
    el("ol", {}, ...steps.map((step) => el("li", {}, t(`web.app.home.steps.${step}`)))),
    el(
      "div",
      { class: "buttons" },
      button(t("web.app.home.stay"), () => dialog.close()),
      hasGames && button(backup.label, backup.run, { icon: backup.icon, class: "button primary" }),
    ),
  );
  followLanguage(dialog, openAdvice);
}
