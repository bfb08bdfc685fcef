/** The dialog that says whether the app works offline and how safe the games are. */

import { openDialog } from "../dialogs/dialog.js";
import { button, el } from "../dom.js";
import { say } from "../messages.js";
import { t } from "../texts.js";
import { carryingText } from "./home-screen.js";
import { howKept, keepingText, safeguards } from "./keeping.js";
import { howStored } from "./offline.js";
import { RELEASE } from "./places.js";
import { isUpdateReady, updateOffers } from "./updates.js";

export async function openAbout() {
  const [stored, keeping] = await Promise.all([howStored(), howKept()]);
  const paragraphs = [
    t(`web.app.${stored}`),
    isUpdateReady() && t("web.app.update_ready"),
    keepingText(keeping),
    carryingText(),
  ];
  openDialog(
    "app",
    t("web.command.app"),
    ...paragraphs.map((text) => text && el("p", {}, text)),
    el(
      "div",
      { class: "buttons" },
      button(t("web.app.licences"), openLicences),
      ...[...updateOffers(), ...safeguards()].map(([label, action]) => button(label, action)),
    ),
  );
}

async function openLicences() {
  const text = await fetch(new URL("licences.txt", RELEASE))
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (text === null) return say(t("web.unloaded.part"), { tone: "refusal" });
  openDialog("licences", t("web.app.licences"), el("pre", { class: "licences", lang: "en" }, text));
}
