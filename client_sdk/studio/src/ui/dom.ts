export type Child = Node | string;
export type Attributes = Record<string, string | number | boolean>;

/** A string child is always text. Nothing in the studio writes HTML. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children);
  return element;
}

/** Writing the same text again would drop a selection and repeat an announcement. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Styles read the participant's colour from `--who`. */
export function setColour(element: HTMLElement, colour: string): void {
  element.style.setProperty('--who', colour);
}

export interface ItemView<Item> {
  element: HTMLElement;
  update(item: Item): void;
}

/** Returns a function that makes `parent` show a list. An item keeps its element for as long as its id is listed. */
export function keyedList<Item extends { id: string }>(
  parent: Element,
  create: (item: Item) => ItemView<Item>,
): (items: readonly Item[]) => void {
  const views = new Map<string, ItemView<Item>>();
  return (items) => {
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of views) if (!ids.has(id) && views.delete(id)) element.remove();
    let next = parent.firstElementChild;
    for (const item of items) {
      const view = views.get(item.id) ?? create(item);
      views.set(item.id, view);
      view.update(item);
      if (view.element === next) next = next.nextElementSibling;
      else parent.insertBefore(view.element, next);
    }
  };
}
