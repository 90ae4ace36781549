type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(attributes: Record<string, string>, act: () => void, ...children: Child[]) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.onclick = act;
  return made;
}

/** `path` is drawn as a line on a square of 24. */
export function icon(path: string) {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag)) as [
    SVGElement,
    SVGElement,
  ];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

export function iconButton(label: string, path: string, act: () => void) {
  return button({ class: "icon", "aria-label": label, title: label }, act, icon(path));
}

/** A screen reader would repeat a text that is set again. */
export function setText(parent: HTMLElement, text: string) {
  if (parent.textContent !== text) parent.textContent = text;
}
