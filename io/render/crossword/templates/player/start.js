// The page opens where the player left it, and other tabs' letters appear as they are typed.

addEventListener("storage", () => {
  if (composition) return;
  catchUp();
  show();
});
catchUp({ withCursor: true });
reserveBarHeight();
show();
focusCursor();
// Otherwise a reload would scroll away from the cursor again.
history.scrollRestoration = "manual";
panToCursor();
