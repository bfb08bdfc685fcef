/** The live sign in the header: the win chance, the verdict, or both. */

/** @import { Verdict } from "../protocol.js" */

import { on } from "../connection.js";
import { button, refill, set } from "../dom.js";
import { announce } from "../messages.js";
import { isPlaying, model, onChange, onNewPosition } from "../model.js";
import { t } from "../texts.js";
import { command } from "./commands.js";

/** @type {Verdict | "pending"} */
let verdict = "pending";
/** The last figure stays, faintly, until the next one comes. So the sign does not flicker. */
let chance = { figure: "", isStale: true };

/** @param {HTMLElement} sign */
export function mountLiveSign(sign) {
  set(sign, { class: "signs" });
  onNewPosition(({ cause }) => {
    verdict = "pending";
    chance = {
      figure: ["move", "undo", "redo"].includes(cause) ? chance.figure : "",
      isStale: true,
    };
  });
  on("verdict", (event) => {
    verdict = event.verdict;
    draw(sign);
  });
  on("chance", ({ figure, live, text }) => {
    if (live && (figure ?? "?") !== chance.figure) announce(text);
    chance = { figure: figure ?? "?", isStale: false };
    draw(sign);
  });
  onChange(() => draw(sign));
}

/** @param {HTMLElement} sign */
function draw(sign) {
  const live = isPlaying() && !model.state.game?.racing ? model.settings.live : "off";
  const [figure, { label, run }] = [chance.figure || "…", command("chance")];
  refill(
    sign,
    ["chance", "both"].includes(live) &&
      button(figure, run, {
        class: "chip",
        id: "chance",
        title: label,
        "aria-label": `${label}: ${figure}`,
        "data-stale": chance.isStale,
      }),
    ["on", "both"].includes(live) &&
      button(t(`web.verdict.${verdict}`), command("winnable").run, {
        class: "chip verdict",
        id: "verdict",
        "data-verdict": verdict,
      }),
  );
}
