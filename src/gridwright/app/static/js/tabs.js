// Tabs that work by pointer and by arrow keys.

import { ARROW_STEPS, byId } from "./dom.js";

/**
 * @param {HTMLElement} list An element of role tablist. Each tab's `aria-controls` names its panel.
 * @param {(tab: HTMLElement) => void} [onSelect]
 */
export function makeTabs(list, onSelect) {
  const tabs = [...list.querySelectorAll("button")];

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = true;
    }
    byId(chosen.getAttribute("aria-controls") ?? "").hidden = false;
    onSelect?.(chosen);
  }

  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const step = ARROW_STEPS[event.key]?.[1];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      next.focus();
      select(next);
    });
  }
}
