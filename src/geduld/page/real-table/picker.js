/** The keys with which a player names a card: one tap on its suit and one on its rank. */

/** @import { Layout } from "../protocol.js" */

import { suitSign } from "../deck/face.js";
import { button, el, fill, refill, set } from "../dom.js";
import { cardName, t } from "../texts.js";

const SUITS = ["H", "D", "S", "C"];

/**
 * The two taps may come in either order. Only keys that lead to a possible card can be pressed.
 * @param {Layout} layout
 * @param {() => string[]} possible
 * @param {(code: string) => void} pick
 * @param {() => void} [erase]
 */
export function picker(layout, possible, pick, erase) {
  const element = el("div", { class: "picker" });
  let half = { rank: "", suit: "" };

  /** @param {Partial<typeof half>} more */
  const allows = (more) => {
    const { rank, suit } = { ...half, ...more };
    const fits = (/** @type {string} */ code) =>
      (!rank || code.slice(0, -1) === rank) && (!suit || code.endsWith(suit));
    return possible().some(fits);
  };
  /** @param {"rank" | "suit"} part @param {string} value */
  const press = (part, value) => {
    if (!allows({ [part]: value })) return;
    half = { ...half, [part]: half[part] === value ? "" : value };
    const code = half.rank && half.suit && half.rank + half.suit;
    if (code) half = { rank: "", suit: "" };
    if (code) pick(code);
    draw();
  };
  /** @param {"rank" | "suit"} part @param {string} value @param {Node | string} face */
  const key = (part, value, face) => {
    const pressed = button("", () => press(part, value), {
      id: `pick-${value}`,
      class: part === "suit" ? `key suit-${value}` : "key",
      "data-repeats": true,
      "aria-label": t(`card.${part}.${value}`),
      "aria-pressed": half[part] === value,
      "aria-disabled": !allows({ [part]: value }),
    });
    return fill(pressed, face);
  };
  const takeBack = () => {
    if (half.rank || half.suit) half = { rank: "", suit: "" };
    else erase?.();
    draw();
  };

  function draw() {
    const back = button(t("web.real.erase"), takeBack, {
      id: "pick-erase",
      icon: "undo",
      class: "key bare",
      title: t("web.real.erase"),
      "data-repeats": true,
    });
    const suits = SUITS.map((suit) => key("suit", suit, suitSign(suit)));
    const ranks = layout.ranks.map((rank) => key("rank", rank, t(`card.index.${rank}`)));
    refill(
      element,
      el(
        "div",
        { class: "suits", role: "group", "aria-label": t("web.real.suits") },
        ...suits,
        back,
      ),
      el("div", { class: "ranks", role: "group", "aria-label": t("web.real.ranks") }, ...ranks),
    );
  }

  draw();
  return { element, draw };
}

/** A card as its corner shows it. @param {string} code */
export function corner(code) {
  const suit = code.slice(-1);
  const drawn = el("span", {}, t(`card.index.${code.slice(0, -1)}`), suitSign(suit));
  return set(drawn, { class: `corner suit-${suit}`, role: "img", "aria-label": cardName(code) });
}

/** @param {Layout} layout @param {number} pile */
export function pileName(layout, pile) {
  if (!pile) return t("web.real.big_pile");
  return t(layout.big_pile ? "web.real.pile" : "web.real.column", { number: pile });
}

/**
 * The cards that are left when one copy of each of the others is taken out.
 * @param {string[]} cards
 * @param {string[]} others
 */
export function without(cards, others) {
  const left = [...cards];
  for (const code of others) if (left.includes(code)) left.splice(left.indexOf(code), 1);
  return left;
}

/** Every card of a patience, with its twin. @param {Layout} layout */
export function allCards({ foundations, ranks }) {
  return foundations.flatMap((suit) => ranks.map((rank) => rank + suit));
}
