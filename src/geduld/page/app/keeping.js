/** Asks the browser to keep the games for good, and tells the player in time if it will not. */

import { part } from "../dom.js";
import { say, setStanding } from "../messages.js";
import { model, onNewPosition } from "../model.js";
import { offers } from "../table/commands.js";
import { t } from "../texts.js";
import { isAlmostFull } from "./free-space.js";
import { homeScreenOffers, isInstalled, wouldStartEmpty } from "./home-screen.js";
import { recall, remember } from "./places.js";
import { tellTabs } from "./tabs.js";

/** @typedef {"saved" | "full" | "refused" | "apart"} Save */
/** @typedef {Exclude<Save, "saved"> | "low" | "evictable" | "kept"} Keeping */

/** Some browsers ask the player, so the app waits until there is something to keep. */
const MOVES_BEFORE_ASKING = 10;
const REMINDER_MS = 30 * 24 * 3600e3;

/** @type {Save} */
let lastSave = "saved";
/** @type {any} The browser's offer to install the app, where it makes one. */
let installation;

addEventListener("beforeinstallprompt", (event) => {
  installation = event;
});
addEventListener("appinstalled", () => {
  installation = undefined;
  navigator.storage?.persist?.();
});

/** A reminder can wait, so it comes between two games, and goes when the next one is under way. */
export function mountKeeping() {
  let moves = 0;
  onNewPosition(({ game }) => {
    const isPause = !game?.under_way && moves > MOVES_BEFORE_ASKING;
    if (game?.under_way) setStanding("reminder", null);
    if (++moves === MOVES_BEFORE_ASKING) askToKeep();
    else if (isPause) remind();
  });
}

/** @param {Save} outcome That of the host's latest save. */
export function noteStorage(outcome) {
  if (outcome === lastSave) return;
  lastSave = outcome;
  tellTabs(outcome === "full" || outcome === "refused");
  window.onbeforeunload = hasUnsavedMoves() ? (event) => event.preventDefault() : null;
  if (outcome === "saved") setStanding("storage", null);
  else warn(outcome);
}

/** Whether the table is ahead of what is stored, so that closing the page would lose something. */
export function hasUnsavedMoves() {
  return lastSave !== "saved";
}

/** Repeat the warning if there is one, though the player may have dismissed it. */
export function warnIfUnsaved() {
  if (lastSave !== "saved") warn(lastSave);
}

/** @returns {Promise<Keeping>} */
export async function howKept() {
  const isLow = !hasUnsavedMoves() && (await isAlmostFull());
  const isKept = await navigator.storage?.persisted?.();
  if (lastSave !== "saved") return lastSave;
  if (isLow) return "low";
  return isKept ? "kept" : "evictable";
}

/** @returns {[string, () => unknown][]} What the player can do to keep the games safe. */
export function safeguards() {
  /** @type {[string, () => unknown][]} */
  const install = installation ? [[t("web.app.install"), () => installation.prompt()]] : [];
  const homeScreen = hasUnsavedMoves() ? [] : [...install, ...homeScreenOffers()];
  return [...homeScreen, ...offers("backup")];
}

async function askToKeep() {
  await navigator.storage?.persist?.();
  const keeping = await howKept();
  if (keeping === "low") warn(keeping);
  if (keeping === "evictable" && recall("warned") === null) say(riskText());
}

async function remind() {
  const keeping = await howKept();
  const celebration = part("table").getAnimations({ subtree: true });
  await Promise.allSettled(celebration.map(({ finished }) => finished));
  if (keeping === "kept" || model.state.game?.under_way) return;
  if (keeping === "evictable") {
    if (Date.now() - (recall("warned") ?? 0) < REMINDER_MS) return;
    remember("warned", Date.now());
  }
  warn(keeping);
}

/** @param {Keeping} keeping */
export function keepingText(keeping) {
  if (keeping !== "evictable") return t(`web.app.storage.${keeping}`);
  if (wouldStartEmpty()) return t("web.app.home.why");
  return isInstalled() ? riskText() : `${riskText()} ${t("web.app.install_advice")}`;
}

function riskText() {
  return t(`web.app.storage.${isInstalled() ? "evictable_installed" : "evictable"}`);
}

/** @param {Keeping} keeping */
function warn(keeping) {
  const saying = { text: keepingText(keeping), offers: safeguards() };
  if (keeping === "evictable") setStanding("reminder", saying);
  else setStanding("storage", { ...saying, tone: "refusal" });
}
