/** What happens when the page has its first state: a link, a first game, and the day's greeting. */

/** @import { Offer } from "../messages.js" */

import { ask, followLink, playDaily, start, switchTo } from "../actions.js";
import { on, request } from "../connection.js";
import { loadParts } from "../deferred.js";
import { isSaying, keepingRefusal, onNotice, say } from "../messages.js";
import { isPlaying, isWatching, layoutOf, model, onChange, originals } from "../model.js";
import { recall, remember } from "../storage.js";
import { t } from "../texts.js";
import { command, offers } from "./commands.js";

/** @type {number | undefined} The game of a deal link, from which nothing is to lure the player. */
let linkedGame;

export function mountArrival() {
  /** @type {Promise<void> | undefined} */
  let dealing;
  onNotice("repaired", async (text) => {
    await dealing; // A new position would take the message away.
    say(text, { tone: "advice", offers: offers("backup") });
  });
  onNotice("daily_waits", (text) => {
    if (isQuiet()) say(text, { tone: "advice", offers: todaysDeal() });
  });
  on("state", async () => {
    if (dealing) return;
    dealing = firstGame();
    await dealing;
    greet();
    onChange(greet);
    addEventListener("hashchange", openLink);
  });
}

async function firstGame() {
  await openLink();
  if (!model.hello.shared && !model.state.game && !model.reviewed) await keepingRefusal(start);
}

/** Follow the page's address, and take the link out of it, so that a reload does not. */
async function openLink() {
  const { search, hash } = location;
  const query = new URLSearchParams(search);
  const [game, isChallenge] = [query.get("game"), hash.startsWith("#v")];
  if (!game && !isChallenge) return;
  history.replaceState(null, "", location.pathname);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (isChallenge) await loadParts(); // It may lead straight to a comparison.
  if (isChallenge || query.get("deal") || query.get("day")) {
    if (await followLink(isChallenge ? hash : search)) linkedGame = model.state.game?.id;
  } else if (query.has("rules")) await followLink(search, t("web.waiting.deal"));
  else if (game && (!isWatching() || (await ask({ type: "leave" })))) await switchTo(game);
}

/** Whether the player has a game without a move, and nothing else to read. */
function isQuiet() {
  const { game } = model.state;
  return isPlaying() && game?.move_count === 0 && !game.rivals && !model.reviewed && !isSaying();
}

/** Once a day at an untouched game, a newcomer is welcomed and others are offered today's deal. */
function greet() {
  if (!isQuiet()) return;
  const [last, today] = [recall("welcomed"), new Date().toDateString()];
  if (last === undefined || last === today || (last && !todaysDeal().length)) return;
  remember("welcomed", today);
  if (last) request({ type: "offer_daily" });
  else welcome();
}

/** @returns {Offer[]} None if the player has come for the game on the table. */
function todaysDeal() {
  const { game } = model.state;
  const isWanted = game?.daily || game?.exercise || game?.real || game?.id === linkedGame;
  return isWanted || !command("daily").offered ? [] : [[t("web.new.today"), () => playDaily()]];
}

function welcome() {
  const { offered, run } = command("guide");
  /** @type {Offer[]} */
  const guide = offered ? [[t("web.exercise.offer_guide"), run]] : [];
  /** @type {Offer[]} */
  const others = originals()
    .filter(({ name }) => name !== model.state.name)
    .map(({ name, title }) => [
      t("web.play_other", { game: title }),
      async () => (await switchTo(name)) && welcome(),
    ]);
  say(t("web.welcome.text", { game: layoutOf(model.state.name).title }), {
    tone: "advice",
    offers: [...guide, ...todaysDeal(), [t("web.welcome.rules"), command("rules").run], ...others],
  });
}
