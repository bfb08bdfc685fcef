/** The race that this visitor is in or watches, and what they can do about it. */

/** @import { Race, Racer } from "../../protocol.js" */

import { ask } from "../../actions.js";
import { withParts } from "../../deferred.js";
import { model } from "../../model.js";
import { t } from "../../texts.js";

export const current = {
  /** @type {Race | null} */
  race: null,
  /** When the countdown ends, by `performance.now()`. */
  startsAt: 0,
};

/** @param {Racer} racer */
export const isOwn = ({ name }) => name === model.hello.name;

/** @param {Racer} racer Whether their game is over. */
export const hasEnded = ({ state }) => state === "won" || state === "gave_up";

/** @param {Race} race Until then, nobody sees another racer's cards. */
export const isDecided = ({ stage, racers }) => stage === "over" || racers.some((r) => r.place);

/** @param {Race} race Whether the visitor's game in it lies on their table. */
export const isOnTable = (race) => race.game_id !== null && model.state.game?.id === race.game_id;

/** Whole seconds until the start. */
export const secondsLeft = () =>
  Math.max(1, Math.ceil((current.startsAt - performance.now()) / 1000));

/**
 * The racers in the order of their entry. The visitor's own count does not wait for the next news.
 * @param {Race} race
 */
export function racersOf(race) {
  const { game } = model.state;
  if (!game || !isOnTable(race) || race.stage !== "running") return race.racers;
  const up = game.piles.reduce((n, pile) => n - pile.hidden - pile.cards.length, race.cards);
  return race.racers.map((racer) => (isOwn(racer) ? { ...racer, up } : racer));
}

/**
 * What the visitor can do now, the likeliest first.
 * @param {Race} race
 * @returns {{name: string, label: string, run: () => unknown}[]}
 */
export function waysOn(race) {
  const { stage, entered, game_id } = race;
  const own = entered ? race.racers.find(isOwn) : undefined;
  if (!own) return [];
  const isDone = hasEnded(own);
  const canCompare = isDone && isDecided(race) && race.racers.filter(hasEnded).length > 1;
  /** @type {Record<string, false | (() => unknown)>} */
  const ways = {
    go: stage === "gathering" && race.racers.length > 1 && (() => ask({ type: "go" })),
    back:
      stage === "running" &&
      !isDone &&
      !isOnTable(race) &&
      (() => ask({ type: "resume", game_id })),
    rematch: (isDone || isDecided(race)) && (() => ask({ type: "rematch" }, t("web.waiting.deal"))),
    compare: canCompare && game_id !== null && withParts((parts) => parts.compare({ game_id })),
    withdraw: () => ask({ type: "withdraw" }),
  };
  return Object.entries(ways).flatMap(([name, run]) =>
    run ? [{ name, label: t(`web.race.${name}`), run }] : [],
  );
}
