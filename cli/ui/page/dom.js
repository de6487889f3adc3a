// Elements are built from text nodes only, so nothing from the cluster is ever parsed as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @param {string} name A tag, and classes after dots: "span.chip.ready".
 * @param {Child[]} children Those that are false or undefined are left out.
 */
export function element(name, ...children) {
  const [tag = 'div', ...classes] = name.split('.');
  const made = document.createElement(tag);
  made.className = classes.join(' ');
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Makes `parent`'s children like these, changing as little as it can. Focus, scrolling and a click
 * under way then survive an update.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  const fresh = [...element('div', ...children).childNodes];
  const old = [...parent.childNodes];
  fresh.forEach((node, index) => {
    const there = old[index];
    if (!there) parent.append(node);
    else if (!there.isEqualNode(node)) mend(there, node);
  });
  old.slice(fresh.length).forEach((node) => node.remove());
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function mend(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement) || old.tagName !== fresh.tagName) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // The content security policy refuses styles as an attribute, but not as a property.
    if (name === 'style') old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  show(old, ...fresh.childNodes);
}

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/**
 * "online 1,200 · payers 3"
 *
 * @param {Iterable<[string, number]>} figures
 */
export function listFigures(figures) {
  return [...figures].map(([name, value]) => `${name} ${value.toLocaleString('en')}`).join(' · ');
}
