import "./markdown.css";
import { parse, type Tree } from "./parse";

function node(tree: Tree): Node {
  if (typeof tree === "string") return new Text(tree);
  const element = document.createElement(tree.tag);
  for (const [name, value] of Object.entries(tree.attributes ?? {})) element.setAttribute(name, value);
  for (const child of tree.children) element.append(node(child));
  return element;
}

/** Leaves the blocks alone that have not changed, so that a selection in them outlasts the next piece of a stream. */
export function showMarkdown(parent: HTMLElement, text: string, partial = false) {
  parent.classList.add("markdown");
  let shown = parent.firstChild;
  const blocks = parse(text, partial).map(node);
  for (const block of blocks) {
    const next: ChildNode | null = shown?.nextSibling ?? null;
    if (!shown) parent.append(block);
    else if (!shown.isEqualNode(block)) shown.replaceWith(block);
    shown = next;
  }
  while (parent.childNodes.length > blocks.length) parent.lastChild?.remove();
}
