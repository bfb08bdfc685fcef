/** The dialogs and panels, gathered so that `deferred.js` can load them in one go. */

import { mountBackup } from "./dialogs/backup.js";
import { mountCalendar } from "./dialogs/calendar.js";
import { mountExercises } from "./dialogs/exercises.js";
import { mountGames } from "./dialogs/games.js";
import { mountManual } from "./dialogs/manual.js";
import { mountRecords } from "./dialogs/records.js";
import { mountSettings } from "./dialogs/settings.js";
import { mountStats } from "./dialogs/stats.js";
import { mountConsole } from "./panels/console.js";
import { mountPlan } from "./panels/plan.js";
import { mountReview } from "./panels/review.js";
import { mountSolution } from "./panels/solution.js";
import { mountTrial } from "./panels/trial.js";
import { mountWhy } from "./panels/why.js";

export { openBackup } from "./dialogs/backup.js";
export { openManual } from "./dialogs/manual.js";
export { openMenu } from "./dialogs/menu.js";
export { openNewGame } from "./dialogs/new-game.js";
export { openPatiences } from "./dialogs/patiences.js";
export { openPhone } from "./dialogs/phone.js";
export { openImport, openLink } from "./dialogs/records.js";
export { openSettings } from "./dialogs/settings.js";
export { openConsole } from "./panels/console.js";
export { review } from "./panels/review.js";
export { tryOut } from "./panels/trial.js";
export { openAccount } from "./room/account.js";
export { toggleChat } from "./room/chat.js";

mountSettings();
mountSolution();
mountPlan();
mountWhy();
mountTrial();
mountReview();
mountConsole();
mountManual();
mountStats();
mountGames();
mountExercises();
mountCalendar();
mountBackup();
mountRecords();
