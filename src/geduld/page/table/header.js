/** The bar with the game's name, its deal, moves, time and EP, and the live sign. */

/** @import { Shown } from "../model.js" */
/** @import { Game } from "../protocol.js" */

import { switchTo } from "../actions.js";
import { button, el, fill, part, refill, set } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { gameOnScreen, isWatching, layoutOf, model, onChange, originals } from "../model.js";
import { dayName, duration, t } from "../texts.js";
import { command } from "./commands.js";
import { mountLiveSign } from "./live-sign.js";
import { sayOfTable } from "./table.js";

const title = el("div", { class: "title" });
const figures = el("div", { class: "figures" });
const moves = el("span", { id: "moves" });
const clock = el("span", { id: "clock" });
const [points, sign] = [el("span"), el("span")];

export function mountHeader() {
  fill(part("header"), title, fill(figures, sign, moves, clock, points));
  mountLiveSign(sign);
  onChange(draw);
  setInterval(drawClock, 250);
}

function draw() {
  const { table, name, game } = model.state;
  const shown = model.reviewed?.name ?? (table === null ? null : name);
  const heading = shown ? layoutOf(shown).title : t("web.command.lobby");
  document.title = `${heading} – Geduld`;
  const others = table === null || isWatching() ? [] : switches(name);
  refill(
    title,
    el("div", {}, el("h1", {}, heading), el("p", {}, ...subtitle())),
    houseSign(),
    ...others,
  );
  set(figures, { hidden: !game || !!game.exercise });
  if (!game) return;
  set(clock, { hidden: game.came_won && !game.seconds });
  refill(
    moves,
    ...figure(`${game.move_count}`, t("web.figures.moves", { count: game.move_count })),
  );
  const explain = () =>
    sayOfTable(t("web.figures.stake", { stake: model.state.game?.points_text ?? "" }));
  const stake = button("", explain, { class: "points", id: "points", title: game.points_text });
  refill(points, fill(stake, ...figure(`${game.points}`, t("web.figures.points"))));
  drawClock();
}

/**
 * The way from one original to the other, or from a relative to all games.
 * @param {string} name
 */
function switches(name) {
  if (!layoutOf(name).original) {
    const { label, run, icon } = command("patiences");
    return [button(label, run, { icon, class: "chip switch", id: "switch" })];
  }
  return originals()
    .filter((other) => other.name !== name)
    .map((other) =>
      button(other.title, () => switchTo(other.name), {
        icon: "swap",
        class: "chip switch",
        id: `switch-${other.name}`,
        "aria-label": t("web.play_other", { game: other.title }),
      }),
    );
}

/** Shows that the game on the screen has house rules, and names them when it is pressed. */
function houseSign() {
  const game = gameOnScreen();
  if (!game?.rules) return null;
  const text = t("web.house.in_force", { rules: rulesInWords(game.name, game.rules) });
  const attributes = { icon: "house", class: "chip house", id: "house-rules", title: text };
  return button(t("web.house.title"), () => sayOfTable(text), attributes);
}

function subtitle() {
  const { reviewed } = model;
  const { table, game, player } = model.state;
  const parts = reviewed
    ? [t(signOf(reviewed)), ...dealWords(reviewed)]
    : [
        table === null && model.hello.name,
        model.hello.shared && table !== null && t("web.room.table", { number: table }),
        isWatching() && t("web.room.plays", { name: player ?? "" }),
        game && company(game),
        ...(game ? dealWords(game) : []),
        game?.exercise?.title,
      ];
  return parts.flatMap((part) => (part ? [" · ", part] : [])).slice(1);
}

/** @param {Shown} shown */
function signOf({ trial, isReplay }) {
  return trial ? "web.ways.sign.trial" : isReplay ? "web.compare.title" : "web.review.title";
}

/** @param {Game} game Whose it is, or against whom it is played. */
function company({ racing, played_by, real, rivals }) {
  if (real) return t("web.real.sign");
  if (racing) return t("web.race.title");
  if (played_by) return t("web.friends.played_by", { name: played_by });
  return rivals && t("web.friends.versus", { names: rivals.names.join(", ") });
}

/** @param {{level: number | null, deal: string | null, daily?: string | null, difficulty?: unknown}} game */
function dealWords({ level, deal, daily, difficulty }) {
  const name = daily
    ? t("web.deal_of", { day: dayName(daily) })
    : deal && t("web.deal_number", { deal });
  const { label, run } = command("link");
  return [
    level && t("web.level", { level }),
    !!difficulty && t(`web.difficulty.${difficulty}`),
    name && deal ? button(name, run, { class: "", id: "deal-link", title: label }) : name,
  ];
}

/** @param {string} value @param {string} caption */
function figure(value, caption) {
  return [el("b", {}, value), " ", el("small", {}, caption)];
}

function drawClock() {
  const { game } = model.state;
  if (!game || (game.ticking && document.body.dataset.link === "offline")) return;
  const since = game.ticking ? (performance.now() - model.stateTime) / 1000 : 0;
  const seconds = game.seconds + Math.min(since, game.clock_runs_for ?? since);
  refill(clock, ...figure(duration(seconds), t("web.figures.time")));
}
