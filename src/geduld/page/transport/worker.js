/** The app's transport: the host is a worker in this very browser, and texts are static files. */

/** @import { Receiver, Transport } from "./types.js" */

import { openAbout } from "../app/about.js";
import { adviseNewcomer, noteGames, offerToCarryOver } from "../app/home-screen.js";
import { startHost, stopHost, tellHost, upload } from "../app/host.js";
import { hasUnsavedMoves, mountKeeping, noteStorage, warnIfUnsaved } from "../app/keeping.js";
import { canStartAgain, mountOffline } from "../app/offline.js";
import { fileOfRelease } from "../app/places.js";
import {
  afterSnapshot,
  hasSavedTable,
  keepSnapshot,
  noteForSnapshot,
  showSnapshot,
} from "../app/snapshot.js";
import {
  noteDownload,
  showElsewhere,
  showFailure,
  showProgress,
  showUnreadable,
  stopProgress,
} from "../app/starting.js";
import { claimTable } from "../app/tabs.js";
import { mountUpdates, takeWaitingUpdate } from "../app/updates.js";
import { loadParts } from "../deferred.js";
import { t } from "../texts.js";

/** @type {Receiver | undefined} */
let receiver;
/** @type {any[]} The worker starts before the page has the texts with which to tell its news. */
const earlyLetters = [];
let isLive = false;
let hasLostLock = false;

const isOurs = claimTable(loseLock).then(async (claimed) => {
  if (!claimed) return false;
  await takeWaitingUpdate();
  startHost(hear);
  return true;
});

/** @type {Transport} */
export const transport = {
  session: async () => ({ shared: false, name: null, registration: false, guests: false }),
  texts: (language) => fileOfRelease(`texts/${language}.json`),
  manual: (language) => fileOfRelease(`manual/${language}.json`),
  openAbout,

  async importFile(file, _tab, language) {
    const refusal = await upload(file, language);
    if (refusal) return refusal;
    noteGames();
    warnIfUnsaved();
    return null;
  },

  async whyNotReload() {
    if (hasUnsavedMoves()) return t("web.app.part_unsaved");
    return (await canStartAgain()) ? null : t("web.link.not_sent");
  },

  open(language, wanted) {
    isOurs.then((ours) => {
      receiver = wanted;
      if (!ours) return void showElsewhere();
      tellHost({ kind: "open", language });
      const isLinkToGame = new URLSearchParams(location.search).has("game");
      if (isLinkToGame || !showSnapshot(wanted)) {
        showProgress();
        loadParts(); // Python takes longer, and the network may be gone by then.
      }
      adviseNewcomer();
      for (const letter of earlyLetters.splice(0)) hear(letter);
    });
    return {
      send: (message) => tellHost({ kind: "message", message }),
      close: stopHost,
      cannotBreak: true,
    };
  },
};

/** @param {any} letter */
function hear(letter) {
  if (!receiver) earlyLetters.push(letter);
  else if (letter.kind === "event") deliver(letter.event);
  else if (letter.kind === "downloaded") noteDownload(letter.share);
  else if (letter.kind === "failed") showFailure(letter);
  else if (letter.kind === "storage") noteSave(letter.outcome);
  else if (letter.kind === "unreadable")
    showUnreadable(letter, hasSavedTable() ? null : () => tellHost({ startEmpty: true }));
}

/** @param {import("../app/keeping.js").Save | "displaced"} outcome */
function noteSave(outcome) {
  if (outcome === "displaced") return giveWay();
  noteStorage(outcome);
  if (outcome !== "saved") return;
  keepSnapshot();
  if (hasLostLock) giveWay();
}

/** @param {any} event */
function deliver(event) {
  receiver?.event(afterSnapshot(event));
  noteForSnapshot(event);
  if (!hasUnsavedMoves()) keepSnapshot();
  if (isLive || event.type !== "state") return;
  isLive = true;
  stopProgress();
  mountKeeping();
  mountUpdates();
  mountOffline();
  offerToCarryOver();
}

/** Moves that are not saved exist only in this tab's host, so it runs on until they are. */
function loseLock() {
  hasLostLock = true;
  if (!hasUnsavedMoves()) giveWay();
}

function giveWay() {
  stopHost();
  showElsewhere();
}
