/** What a shared server adds: signing in, the lobby, talk, races and the ranking. */

import "../dialogs-and-panels.js";
import { connect, on } from "../connection.js";
import { fill, part } from "../dom.js";
import { onNotice, say } from "../messages.js";
import { isPlaying, model } from "../model.js";
import { offers } from "../table/commands.js";
import { t } from "../texts.js";
import { transport } from "../transport/transport.js";
import { openAccountForm } from "./account.js";
import { mountChat } from "./chat.js";
import { mountGuests } from "./guests.js";
import { mountLobby } from "./lobby.js";
import { reloadFor, take } from "./over-reload.js";
import { mountRace } from "./race/race.js";
import { mountRanking } from "./ranking.js";
import { showSignIn } from "./sign-in.js";
import { mountVeil } from "./veil.js";

/** After these notices the page no longer belongs to the name that it was opened under. */
const ENDINGS = ["signed_out", "dismissed", "password_changed", "sign_in_ended", "account_made"];
const RENEWAL_MS = 24 * 3600 * 1000;

export function enterRoom() {
  const { name } = model.session;
  /** @type {{code: string, text: string} | null} */
  const reason = take("reason");
  const chat = take("chat");
  const isRenamed = reason?.code === "account_made";
  mountLobby();
  mountChat(name !== null && (isRenamed || chat?.reader === name) ? chat : null);
  mountRanking();
  mountVeil();
  mountGuests();
  mountRace();
  followSignIn();
  on("state", () => fill(part("sign-in")));
  on("account", openAccountForm);
  onNotice("cleared_own", (text) =>
    say(text, { offers: offers("resume"), holds: () => !isPlaying() }),
  );
  if (name === null) return showSignIn(reason?.text);
  if (isRenamed) sayOnArrival(reason.text, "good");
  if (reason?.code === "signed_in_already") sayOnArrival(reason.text, "advice");
  return connect();
}

function followSignIn() {
  /** @type {string | undefined} */
  let name;
  for (const code of ENDINGS) onNotice(code, (text) => reloadFor({ code, text }));
  onNotice("sign_in_first", () => {}); // The channel closes next, and that is handled below.
  on("link", ({ status }) => {
    if (status !== "signed-out") return;
    if (name) reloadFor({ code: "sign_in_ended", text: t("web.account.ended") });
    else showSignIn(t("web.account.no_cookie"));
  });
  on("hello", (hello) => {
    name ??= hello.name ?? undefined;
    if (hello.name !== name) reloadFor(null); // Someone else has signed in through another tab.
  });

  let renewed = Date.now();
  addEventListener("click", renew);
  addEventListener("keydown", renew);
  /** Loading the page renews the cookie, and so does using a page that has been open for long. */
  function renew() {
    if (Date.now() - renewed < RENEWAL_MS) return;
    renewed = Date.now();
    transport.session().catch(() => {});
  }
}

/** @param {string} text @param {"good" | "advice"} tone */
function sayOnArrival(text, tone) {
  let isSaid = false;
  on("state", () => {
    if (!isSaid) say(text, { tone });
    isSaid = true;
  });
}
