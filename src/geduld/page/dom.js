/** Small builders for elements. Strings always go in as text, never as markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** @type {WeakMap<Element, (() => unknown) | undefined>} What each `button` does. */
const actions = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Set attributes. `false` and `null` remove one, except that ARIA spells out its booleans.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, given] of Object.entries(attributes)) {
    const value = name.startsWith("aria-") && typeof given === "boolean" ? `${given}` : given;
    const text = value === true ? "" : `${value}`;
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * Give an element new children by changing the present ones where that is possible, because a
 * button that is replaced while it is pressed loses the click. Of a child that is not put in, only
 * the attributes, the content and a `button`'s action count. The focus stays with its id.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  update(element, el("div", {}, ...children));
  if (focused && focused !== document.activeElement?.id) document.getElementById(focused)?.focus();
}

/** @param {Element} element @param {Element} fresh It has the children that are wanted. */
function update(element, fresh) {
  const [present, wanted] = [[...element.childNodes], [...fresh.childNodes]];
  for (const surplus of present.slice(wanted.length)) surplus.remove();
  wanted.forEach((node, n) => {
    const old = present[n];
    if (!old) element.append(node);
    else if (old instanceof Element && node instanceof Element && isSame(old, node)) {
      for (const name of [...old.getAttributeNames(), ...node.getAttributeNames()])
        set(old, { [name]: node.getAttribute(name) });
      if (actions.has(old)) actions.set(old, actions.get(node));
      update(old, node);
    } else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/**
 * A button without an id is known by its label, so that a press never ends on another action.
 * @param {Element} old
 * @param {Element} fresh
 */
function isSame(old, fresh) {
  if (old.tagName !== fresh.tagName || old.id !== fresh.id) return false;
  return old.id !== "" || !actions.has(old) || old.textContent === fresh.textContent;
}

/** @param {string} name A symbol in `icons.svg`, without its prefix. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/**
 * A button. While its action is waiting for an answer, it takes no further press, unless it has
 * the attribute `data-repeats`.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes & {icon?: string}} attributes
 */
export function button(label, action, { icon: name, ...attributes } = {}) {
  const content = [name && icon(name), el("span", {}, label)];
  const element = el("button", { type: "button", class: "button", ...attributes }, ...content);
  let isBusy = false;
  actions.set(element, action);
  element.addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = !element.hasAttribute("data-repeats");
    try {
      await actions.get(element)?.();
    } finally {
      isBusy = false;
    }
  });
  return element;
}

/**
 * A button that shows only its icon.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function iconButton(name, label, action, attributes = {}) {
  return button(label, action, { icon: name, class: "button bare", title: label, ...attributes });
}

/**
 * @param {() => unknown} submit
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(submit, attributes, ...children) {
  const element = el("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {string} id An element of `index.html`. */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Make a file's SVG symbols available to `<use>`, and to the page's style sheets.
 * @param {URL} url
 */
export async function loadSprites(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const source = await response.text();
  part("sprites").append(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}
