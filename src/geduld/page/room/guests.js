/** What a guest is offered in place of today's deal, which is ranked. */

/** @import { Offer } from "../messages.js" */

import { ask, onRefusal } from "../actions.js";
import { openDialog } from "../dialogs/dialog.js";
import { button, el } from "../dom.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { openAccountForm } from "./account.js";

const DAY_MS = 24 * 3600 * 1000;

export function mountGuests() {
  onRefusal("day_is_for_accounts", (text, message) => {
    const game = message.game ?? /[?&]game=(\w+)/.exec(`${message.text}`)?.[1];
    const buttons = guestsWays(game).map(([label, action], n) => {
      const go = () => {
        dialog.close();
        return action();
      };
      return button(label, go, { class: n ? "button" : "button primary" });
    });
    const content = [el("p", {}, text), el("div", { class: "buttons" }, ...buttons)];
    const dialog = openDialog("guest", t("web.command.daily"), ...content);
  });
}

/**
 * @param {unknown} game By default the table's patience.
 * @returns {Offer[]} Yesterday's deal, and an account if the server makes any.
 */
export function guestsWays(game) {
  const day = new Date(Date.now() - DAY_MS).toISOString().slice(0, 10);
  const play = () => ask({ type: "daily", game, day }, t("web.waiting.deal"));
  return [[t("web.room.yesterday"), play], ...wayToAccount()];
}

/** @returns {Offer[]} */
export function wayToAccount() {
  const { registration, clear } = model.session;
  return registration && !clear ? [[t("web.sign_in.register"), openAccountForm]] : [];
}
