/** What a shared server adds: signing in, the lobby, talk and the ranking. */

import { on } from "../connection.js";
import { mountChat } from "./chat.js";
import { mountLobby } from "./lobby.js";
import { mountRanking } from "./ranking.js";
import { signIn } from "./sign-in.js";

/** @param {import("./sign-in.js").Session} session */
export function mountRoom(session) {
  mountLobby();
  mountChat();
  mountRanking();
  on("link", ({ status }) => status === "signed-out" && signIn(session));
}
