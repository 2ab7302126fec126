// The card that says why there is no new solution, and offers ways out.

import { faultsOf, remedies } from "./crossword/faults.js";
import { button, byId, fill, html, iconButton } from "./dom.js";
import { cancel, search, searchIfNeeded } from "./search.js";
import { crossword, edit, refresh, store, watch } from "./store.js";
import { withoutFlags } from "./text.js";

const LONG_SEARCH_SECONDS = 60;

/**
 * @param {Trouble} trouble
 * @returns {{heading: string, text?: string | null, actions: HTMLElement[]}}
 */
function explain({ failure, result, options }) {
  if (failure?.retry) {
    const actions = [button("Try again", searchIfNeeded)];
    return { heading: failure.message, text: "Your work is kept.", actions };
  }
  if (failure) {
    const heading = failure.code ? "There is an error in your rules" : "This cannot be used yet";
    return { heading, text: failure.message, actions: [] };
  }
  const reason = result?.reason && withoutFlags(result.reason);
  const { wishes, demands, summary } = faultsOf();
  // A reason that names an option is put in the page's own words.
  const isPlain = reason && !reason.includes("--");
  if (options?.move) {
    const text = isPlain || !wishes.length ? reason : `That conflicts with ${demands}.`;
    return { heading: "That word cannot go there", text, actions: [] };
  }

  const actions = remedies().map(({ label, apply }) => button(label, apply));
  if (result?.status === "unknown") {
    if (store.work.seconds < LONG_SEARCH_SECONDS) {
      actions.push(button("Search for a minute", () => edit({ seconds: LONG_SEARCH_SECONDS })));
    }
    return { heading: "Nothing was found in time", text: crossword() ? null : reason, actions };
  }
  if (!crossword()) return { heading: "This room cannot be lit like that", text: reason, actions };
  if (!wishes.length) return { heading: "These words cannot all be placed", text: reason, actions };
  const heading = wishes.length > 1 ? "These wishes cannot all hold" : "This wish cannot hold";
  return { heading, text: isPlain ? `${summary} ${reason}.` : summary, actions };
}

function draw() {
  const card = byId("trouble");
  const hadFocus = card.contains(document.activeElement);
  if (!search.trouble) {
    fill(card);
    if (hadFocus) byId("stage").focus();
    return;
  }
  const { heading, text, actions } = explain(search.trouble);
  const code = search.trouble.failure?.code;
  const dismiss = () => {
    cancel();
    refresh();
  };
  fill(
    card,
    html("h2", {}, heading),
    text && html("p", {}, text),
    code?.text && html("pre", {}, html("span", {}, String(code.line)), code.text),
    actions.length > 0 && html("div", { class: "actions" }, ...actions),
    search.trouble.options?.move && iconButton("close", "Dismiss", dismiss),
  );
}

export function startTrouble() {
  watch(() => [search.trouble], draw);
}
