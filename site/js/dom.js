// Writes Vugu's renders into the document. scripts/site/vugu.go makes Vugu's script call vuguDOM, below.
//
// Vugu by itself rewrites all text at every render. That loses clicks and selections, makes screen readers
// repeat themselves, and undoes the browser's translation of the page. So each render is compared with what
// was last written. The document cannot tell that, since a translator replaces, wraps and reorders nodes.

/**
 * A child node, as Vugu last wrote it.
 * @typedef {object} Child
 * @property {string} name a tag, "#text" or "#comment"
 * @property {string} value the text, or an element's namespace
 * @property {ChildNode} node
 */

/**
 * An element whose children are being written.
 * @typedef {object} Parent
 * @property {Element} element
 * @property {Child[]} children
 * @property {number} count how many of them this render has written so far
 * @property {boolean} restored whether this render has called restoreChildren
 */

/** @type {WeakMap<Element, Child[] | string>} What Vugu last put in each element: children, or HTML. */
const writtenContent = new WeakMap();
/** @type {WeakMap<Element, Record<string, string>>} */
const writtenAttributes = new WeakMap();
const translatedAttributes = new Set(["title", "aria-label", "placeholder", "alt"]);

/** @type {Parent[]} The path from the root to the element that is being filled. */
const openParents = [];
/** @type {Element | null} The element that was written last, until it is given content. */
let elementWithoutContent = null;

/** Vugu says nothing about an element that has no content, so one that it reuses would keep the old. */
function clearOldContent() {
  if (elementWithoutContent && writtenContent.delete(elementWithoutContent)) elementWithoutContent.replaceChildren();
  elementWithoutContent = null;
}

/**
 * Undoes any translation of an element's own children, before one of them changes. A translator moves words
 * between them, so none can be kept. It then translates the new text by itself.
 * @param {Parent} parent
 */
function restoreChildren(parent) {
  if (parent.restored) return;
  parent.restored = true;

  const ownNodes = new Set(parent.children.map((child) => child.node));
  for (const node of Array.from(parent.element.childNodes)) {
    if (!ownNodes.has(node)) node.remove();
  }
  let next = parent.element.firstChild;
  for (const { node, value } of parent.children) {
    if (node instanceof CharacterData && node.data !== value) node.data = value;
    // A node that is in its place must stay there, since moving it would lose the focus.
    if (node === next) next = node.nextSibling;
    else parent.element.insertBefore(node, next);
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function createNode(name, value) {
  if (name === "#text") return document.createTextNode(value);
  if (name === "#comment") return document.createComment(value);
  return value ? document.createElementNS(value, name) : document.createElement(name);
}

/**
 * Writes the next child of the open element, and returns its node.
 * @param {string} name
 * @param {string} value
 */
function writeChild(name, value) {
  clearOldContent();
  const parent = openParents[openParents.length - 1];
  const index = parent.count;
  parent.count++;
  const old = parent.children[index];

  if (old?.name === name && old.value === value) {
    // A translator may have put a copy in an element's place, which later changes would not reach.
    if (old.node instanceof Element && !old.node.isConnected) restoreChildren(parent);
    return old.node;
  }
  restoreChildren(parent);
  if (old?.name === name && old.node instanceof CharacterData) {
    old.value = value;
    old.node.data = value;
    return old.node;
  }
  const node = createNode(name, value);
  if (old) old.node.replaceWith(node);
  else parent.element.append(node);
  parent.children[index] = { name, value, node };
  return node;
}

const vuguDOM = {
  /**
   * Starts on an element's children.
   * @param {Element} element
   */
  open(element) {
    elementWithoutContent = null;
    let children = writtenContent.get(element);
    if (!Array.isArray(children)) {
      children = [];
      writtenContent.set(element, children);
      element.replaceChildren();
    }
    openParents.push({ element, children, count: 0, restored: false });
  },

  /** Removes the children that this render did not write, and returns their parent. */
  close() {
    clearOldContent();
    const parent = /** @type {Parent} */ (openParents.pop());
    const surplus = parent.children.splice(parent.count);
    if (surplus.length > 0) restoreChildren(parent);
    for (const { node } of surplus) node.remove();
    return parent.element;
  },

  /** @type {(tag: string, namespace: string) => Element} */
  element(tag, namespace) {
    elementWithoutContent = /** @type {Element} */ (writeChild(tag, namespace));
    return elementWithoutContent;
  },

  /** @param {string} text */
  text: (text) => writeChild("#text", text),

  /** @param {string} text */
  comment: (text) => writeChild("#comment", text),

  /** @type {(element: Element, html: string) => void} */
  fill(element, html) {
    elementWithoutContent = null;
    if (writtenContent.get(element) === html) return;
    writtenContent.set(element, html);
    element.innerHTML = html;
  },

  /** @type {(element: Element, name: string, value: string) => void} */
  setAttribute(element, name, value) {
    // Others are compared with the document, since the browser changes some itself, such as "open".
    let last = element.getAttribute(name);
    if (translatedAttributes.has(name)) {
      const written = writtenAttributes.get(element) ?? {};
      if (last !== null) last = written[name];
      written[name] = value;
      writtenAttributes.set(element, written);
    }
    // Setting even an equal value makes the browser lay the page out again.
    if (last !== value) element.setAttribute(name, value);
  },
};
