export type Child = Node | string;
type Properties<E> = Partial<Omit<E, 'style' | 'innerHTML' | 'outerHTML'>> & { style?: string };

/** A new element. Strings become text nodes, never markup, which is what keeps users' text as text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const box = (className: string, ...children: Child[]): HTMLDivElement =>
  element('div', { className }, ...children);

export const span = (className: string, ...children: Child[]): HTMLSpanElement =>
  element('span', { className }, ...children);

export const button = (label: string, onclick: () => void, className = ''): HTMLButtonElement =>
  element('button', { type: 'button', className, onclick }, label);
