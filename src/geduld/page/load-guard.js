/**
 * Shows `#unloaded` as soon as the page fails to start, and loads it again when the network is
 * back. This is a plain script that runs before anything else is fetched, and needs no other file.
 * `main.js` removes `#unloaded` once the page has started.
 */

{
  const facts = document.documentElement.dataset;

  /** @param {Event} event */
  const giveUp = ({ target }) => {
    const isOwnStyle =
      target instanceof HTMLLinkElement &&
      target.rel === "stylesheet" &&
      target.href.startsWith(location.origin);
    if (isOwnStyle) facts.unstyled = "";
    if (isOwnStyle || target === window || target instanceof HTMLScriptElement) facts.failed = "";
  };

  /**
   * Safari remembers a failed preload even over a reload, unless the file is asked for afresh.
   * @param {Event} event
   */
  const forgetPreload = ({ target }) => {
    if (target instanceof HTMLLinkElement && target.rel === "modulepreload")
      fetch(target.href, { cache: "reload" }).catch(() => {});
  };

  addEventListener("error", forgetPreload, true);
  addEventListener("error", giveUp, true);
  addEventListener("unhandledrejection", giveUp);
  addEventListener("online", () => {
    if ("failed" in facts && document.getElementById("unloaded")) location.reload();
  });
}
