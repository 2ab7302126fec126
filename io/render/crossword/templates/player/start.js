// The first word is ready to be typed, and other tabs' letters appear as they are typed.

function refresh() {
  if (composition) return;
  catchUp();
  show();
}

addEventListener("storage", refresh);
refresh();
focusCursor();
panToCursor();
