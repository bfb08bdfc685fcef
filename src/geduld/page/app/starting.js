/** What stands in for the table while the app loads, if it fails, or if another tab has it. */

/** @import { Child } from "../dom.js" */

import { button, el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { hasUnsavedMoves } from "./keeping.js";
import { isStorageBlocked } from "./places.js";
import { isUnsavedElsewhere, takeOver } from "./tabs.js";

const PRIMARY = { class: "button primary" };

const bar = el("progress", { max: 1, "aria-labelledby": "curtain-text" });

/** @param {number} share How much has been downloaded. */
export function noteDownload(share) {
  set(bar, { value: share < 1 ? share : null });
}

export function showProgress() {
  if (document.getElementById("curtain")) return;
  const isStored = navigator.serviceWorker?.controller;
  draw(t(isStored ? "web.app.starting" : "web.app.downloading"), bar);
}

export function stopProgress() {
  if (!bar.isConnected) return;
  bar.parentElement?.remove();
}

/** This tab cannot take over from one that has moves left to save, because it would lack them. */
export async function showElsewhere() {
  if (await isUnsavedElsewhere()) return stop(t("web.app.elsewhere_unsaved"), tryAgain());
  const playHere = async () => ((await isUnsavedElsewhere()) ? showElsewhere() : takeOver());
  stop(t("web.app.elsewhere"), button(t("web.app.play_here"), playHere, PRIMARY));
}

/** @param {{unfit?: boolean, unloaded?: boolean, cause?: string}} failure */
export function showFailure({ unfit, unloaded, cause }) {
  const stopped = hasUnsavedMoves() ? "stopped_unsaved" : "stopped";
  const kind = unfit ? "unfit" : unloaded ? "failed" : stopped;
  if (kind === "failed") addEventListener("online", () => location.reload());
  stop(t(`web.app.${kind}`), tryAgain(), el("small", {}, cause));
}

/**
 * @param {{blocked: boolean, cause: string}} failure
 * @param {(() => void) | null} startEmpty Null if this device is known to have games.
 */
export function showUnreadable({ blocked, cause }, startEmpty) {
  const playAnyway = () => {
    document.getElementById("curtain")?.remove();
    for (const other of document.body.children) set(other, { inert: false });
    showProgress();
    startEmpty?.();
  };
  stop(
    t(blocked || isStorageBlocked() ? "web.app.blocked" : "web.app.unreadable"),
    tryAgain(),
    startEmpty && button(t("web.app.play_unsaved"), playAnyway),
    el("small", {}, cause),
  );
}

function tryAgain() {
  return button(t("web.app.try_again"), () => location.reload(), PRIMARY);
}

/** @param {string} text @param {HTMLElement} way The best way on. @param {Child[]} more */
function stop(text, way, ...more) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const curtain = draw(text, way, ...more);
  for (const other of document.body.children) set(other, { inert: other !== curtain });
  curtain.onkeydown = (event) => event.stopPropagation();
  way.focus();
}

/** @param {string} text @param {Child[]} children */
function draw(text, ...children) {
  const curtain =
    document.getElementById("curtain") ??
    document.body.appendChild(el("div", { id: "curtain", role: "alert" }));
  return fill(curtain, el("h1", {}, "Geduld"), el("p", { id: "curtain-text" }, text), ...children);
}
