// Starting the page: each part sets itself up, and then the right puzzle is opened.

import { newId, openSaved, recoverDrafts, startAutosave } from "./autosave.js";
import { connection, keepPolling } from "./connection.js";
import { startArranging } from "./crossword/arranging.js";
import { startBoard } from "./crossword/board.js";
import { startCompare } from "./crossword/compare.js";
import { startSettings } from "./crossword/settings.js";
import { startWordActions } from "./crossword/word-actions.js";
import { startWordTable } from "./crossword/word-table.js";
import { byId } from "./dom.js";
import { startFinish } from "./finish.js";
import { startHeader } from "./header.js";
import { listPuzzles, startLibrary } from "./library.js";
import { showBanner } from "./messages.js";
import { startModelPanel } from "./model-panel.js";
import { openExample, openFile, startOpening } from "./opening.js";
import { startRoomControls } from "./room/controls.js";
import { startPlan } from "./room/plan.js";
import { startSearching } from "./search.js";
import { failureOf, request } from "./server.js";
import { startStatus } from "./status.js";
import { emptyCrossword, newWork, open, store } from "./store.js";
import { makeTabs } from "./tabs.js";
import { startTrouble } from "./trouble.js";

/** The one in the address, else the command's FILE, else the last one used, else an example. */
async function openFirstPuzzle() {
  const wanted = location.hash.slice(1);
  await recoverDrafts();
  if (wanted && (await openSaved(wanted))) return;
  const { file } = connection.status;
  if (file) {
    if (await openSaved(file.id)) return;
    await openFile(await (await request("/api/file")).blob(), file.name, file.id);
    return;
  }
  const [latest] = await listPuzzles();
  await (latest ? openSaved(latest.id) : openExample("worksheet"));
}

await keepPolling();

startSearching();
startAutosave();
startHeader();
startOpening();
startLibrary();
startStatus();
startTrouble();
startModelPanel();
startFinish();

makeTabs(byId("side-tabs"));
startWordTable();
startSettings();
startBoard();
startArranging();
startWordActions();
startCompare();

startPlan();
startRoomControls();

for (const closer of document.querySelectorAll("[data-action=close]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}

await openFirstPuzzle().catch((error) => showBanner("file", failureOf(error).message));
if (!store.id) open(newId(), newWork(emptyCrossword()));
document.body.ariaBusy = null;
