/** What happens once, when the page has its first state: a deal link, a first game, a welcome. */

import { ask, keepHouseRules, start, switchTo } from "../actions.js";
import { on } from "../connection.js";
import { loadParts, withParts } from "../deferred.js";
import { isSaying, keepingRefusal, onNotice, say } from "../messages.js";
import { isPlaying, layoutOf, model, onChange, originals } from "../model.js";
import { recall, remember } from "../storage.js";
import { t } from "../texts.js";
import { command, offers } from "./commands.js";

export function mountArrival() {
  /** @type {Promise<void> | undefined} */
  let dealing;
  onNotice("repaired", async (text) => {
    await dealing; // A new position would take the message away.
    say(text, { tone: "advice", offers: offers("backup") });
  });
  on("state", async () => {
    if (dealing) return;
    dealing = firstGame();
    await dealing;
    greetNewcomer();
    onChange(greetNewcomer);
    requestAnimationFrame(() => setTimeout(loadParts));
  });
}

async function firstGame() {
  const query = new URLSearchParams(location.search);
  const [game, deal, level, rules] = ["game", "deal", "level", "rules"].map((name) =>
    query.get(name),
  );
  if (game) history.replaceState(null, "", location.pathname);
  const variant = { game, level: Number(level) || undefined, rules };
  if (game && deal) await ask({ type: "deal", ...variant, deal });
  else if (game && (rules === null || (await keepHouseRules(game, rules)))) await switchTo(game);
  if (!model.hello.shared && !model.state.game) await keepingRefusal(start);
}

/** A newcomer is welcomed at their first game, which on a shared server comes after the lobby. */
function greetNewcomer() {
  const isUntouched = isPlaying() && model.state.game?.move_count === 0;
  if (!isUntouched || isSaying() || recall("welcomed") !== null) return;
  remember("welcomed", "yes");
  welcome();
}

function welcome() {
  const { name, title } = layoutOf(model.state.name);
  /** @type {[string, () => unknown][]} */
  const others = originals()
    .filter((other) => other.name !== name)
    .map((other) => [
      t("web.play_other", { game: other.title }),
      async () => (await switchTo(other.name)) && welcome(),
    ]);
  const { offered, run } = command("guide");
  /** @type {[string, () => unknown][]} */
  const guide = offered ? [[t("web.exercise.offer_guide"), run]] : [];
  say(t("web.welcome.text", { game: title }), {
    tone: "advice",
    offers: [
      ...guide,
      [t("web.welcome.rules"), withParts((parts) => parts.openManual(0))],
      ...others,
    ],
  });
}
