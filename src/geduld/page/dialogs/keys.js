/** The way from the ? key to the manual's page about the controls. */

import { openManual } from "./manual.js";

export function openKeys() {
  return openManual("controls");
}
