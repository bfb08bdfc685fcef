/**
 * Lets the browser's Back close the uppermost dialog. One entry in the history stands for all
 * dialogs. It stays when they are closed in another way, because removing it would be a navigation
 * that could overtake the player's next one; Back then passes over it.
 */

const MARK = "dialog";
let isOnMark = history.state === MARK;

addEventListener("popstate", ({ state }) => {
  const isNewLink = location.hash !== ""; // A challenge that is opened in this tab.
  const cameBack = isOnMark && state !== MARK && !isNewLink;
  isOnMark = state === MARK;
  if (!cameBack) return;
  const open = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  if (open.length === 0) history.back();
  open.pop()?.close();
  if (open.length > 0) catchBack();
});

/** Call this when a dialog opens. */
export function catchBack() {
  if (history.state !== MARK) history.pushState(MARK, "");
  isOnMark = true;
}
