// Progress, kept in the browser and shared by its tabs.
// Storage may be forbidden or full, and the game goes on without it.

let lastStored = null;

function save() {
  try {
    const progress = JSON.stringify(entries());
    localStorage.setItem(puzzle.storageKey, progress);
    lastStored = progress;
  } catch {}
}

// Take over what an earlier visit or another tab has saved.
function catchUp() {
  try {
    const progress = localStorage.getItem(puzzle.storageKey);
    if (progress && progress !== lastStored) writeEntries(JSON.parse(progress));
    lastStored = progress;
  } catch {}
}
