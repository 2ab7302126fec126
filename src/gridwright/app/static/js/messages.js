// Telling the user something: to a screen reader, in passing, or until it is dealt with.

import { button, byId, fill, html } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
let toastTimer = 0;

/** @param {string} text Read out by screen readers, and not shown. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * A message that goes away by itself.
 * @param {string} text
 */
export function toast(text) {
  fill(byId("toast"), html("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MILLISECONDS);
}

export function clearToast() {
  fill(byId("toast"));
}

/**
 * A message across the top of the page. It replaces any earlier one of the same name.
 * @param {string} name
 * @param {string} text
 * @param {...HTMLElement} actions
 */
export function showBanner(name, text, ...actions) {
  hideBanner(name);
  // It has no icon, since that could not be fetched once the server is gone.
  const dismiss = button("Dismiss", () => hideBanner(name), "quiet");
  const attributes = { class: "banner", id: `banner-${name}`, role: "alert" };
  byId("banners").append(html("div", attributes, html("p", {}, text), ...actions, dismiss));
}

/** @param {string} name */
export function hideBanner(name) {
  document.getElementById(`banner-${name}`)?.remove();
}
