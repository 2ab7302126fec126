// Small pieces of English.

/**
 * "1 word", "2 words".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * "a, b and c". A long list ends in a count of the rest.
 * @param {string[]} items
 */
export function listed(items, most = 5) {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A note or a reason from gridwright, without its advice on options of the command line.
 * @param {string} message
 */
export function withoutFlags(message) {
  const [first, ...advice] = message.replace(/^--.*?: /, "").split(/(?=[;.] )/);
  const kept = advice.filter((clause) => !/ --[a-z]/.test(clause));
  const isAboutSpelling = advice.some((clause) => / --(articles|language|remarks)/.test(clause));
  return capitalised([first, ...kept].join("")) + (isAboutSpelling ? "; see Layout → More options" : "");
}

/** @param {Work} work */
export function titleOf({ document }) {
  return document.title || (document.puzzle === "lumen" ? "Untitled room" : "Untitled crossword");
}

/**
 * A name that every file system takes, without an extension.
 * @param {Work} work
 */
export function fileStem(work) {
  const words = titleOf(work).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["puzzle"];
  return [...words.join("-").toLowerCase()].slice(0, 60).join("");
}
