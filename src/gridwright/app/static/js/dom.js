// Finding and making elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * The element with this id, checked to be of the expected class.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * A new element. An attribute that is a function, such as `onclick`, becomes a listener.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * As `html`, for SVG.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (value != null && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children. Those that are null or false are left out.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} name One of the symbols in icons.svg. */
export function icon(name) {
  const use = svg("use", { href: `icons.svg#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function button(label, action, className) {
  return html("button", { type: "button", class: className, onclick: () => action() }, label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const attributes = { type: "button", class: "quiet square", "aria-label": label, title: label };
  return html("button", { ...attributes, onclick: () => action() }, icon(name));
}

/**
 * Set a form's controls by name. Ones that already show the value keep their caret.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 */
export function setControls(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control && control.value !== String(value ?? "")) control.value = String(value ?? "");
  }
}

/**
 * Hide each element of a container whose `data-when` lists none of these words.
 * @param {Element} container
 * @param {...string} words
 */
export function showWhen(container, ...words) {
  for (const element of container.querySelectorAll("[data-when]")) {
    const wanted = element.getAttribute("data-when")?.split(" ");
    element.toggleAttribute("hidden", !words.some((word) => wanted?.includes(word)));
  }
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Record<string, [number, number] | undefined>} */
export const ARROW_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
