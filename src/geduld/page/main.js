/** Starts the page: loads what every part needs, wires the parts up, and connects. */

import { onCardsWanted } from "./actions.js";
import { guardClicks } from "./clicks.js";
import { connect, loadTexts, on, request } from "./connection.js";
import { loadStyles, mountDeferred, withParts } from "./deferred.js";
import { loadSprites, part, set } from "./dom.js";
import { mountMessages, setStanding } from "./messages.js";
import { model } from "./model.js";
import { mountSounds } from "./sounds/sounds.js";
import { mountArrival } from "./table/arrival.js";
import { mountCoach } from "./table/coach.js";
import { mountExercise } from "./table/exercise.js";
import { mountHeader } from "./table/header.js";
import { mountOutcome } from "./table/outcome.js";
import { mountShortcuts } from "./table/shortcuts.js";
import { mountTable } from "./table/table.js";
import { mountTools } from "./table/tools.js";
import { browserLanguage, t } from "./texts.js";
import { loadTransport, transport } from "./transport/transport.js";

if ("unstyled" in document.documentElement.dataset) throw new Error("A style sheet did not load.");

await loadTransport();
const [session] = await Promise.all([
  transport.session(),
  loadTexts(browserLanguage),
  loadSprites(new URL("deck/deck.svg", import.meta.url)),
  loadSprites(new URL("icons.svg", import.meta.url)),
]);

model.session = session;
guardClicks();
mountMessages();
mountHeader();
mountTools();
mountTable();
mountOutcome();
mountCoach();
mountExercise();
mountSounds();
mountShortcuts();
mountArrival();
mountDeferred();
onCardsWanted((question, wanted) => withParts((parts) => parts.nameCards(question, wanted))());

const reportPresence = () => request({ type: "presence", present: !document.hidden });
document.addEventListener("visibilitychange", reportPresence);

on("link", ({ status }) => {
  const wasOffline = document.body.dataset.link === "offline";
  set(document.body, { "data-link": status });
  if (status !== "offline") setStanding("link", null);
  else if (!wasOffline) setStanding("link", { text: t("web.link.lost"), tone: "refusal" });
  if (status === "online" && document.hidden) reportPresence();
});

if (session.shared) await loadStyles();
const enter = session.shared ? (await import("./room/room.js")).enterRoom : connect;
part("unloaded").remove();
enter();
