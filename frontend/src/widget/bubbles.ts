import { showMarkdown } from "../markdown/dom";
import { element, icon } from "./elements";
import { FILE, PERSON } from "./icons";
import { isHttps } from "./media";
import type { Entry } from "./types";
import { filled, type Words } from "./words";

const MOST_LEVELS = 6;

/** What a script has sent as an object. All of it is text. */
function dataView(data: unknown, words: Words, level = 0): Node | string {
  if (typeof data === "boolean") return data ? words.yes : words.no;
  if (typeof data === "string") return data;
  if (data === null) return "–";
  if (typeof data !== "object" || level === MOST_LEVELS) return JSON.stringify(data);
  const list = element(Array.isArray(data) ? "ul" : "dl");
  for (const [name, value] of Object.entries(data)) {
    const shown = dataView(value, words, level + 1);
    if (Array.isArray(data)) list.append(element("li", {}, shown));
    else list.append(element("dt", {}, name.replace(/_/g, " ")), element("dd", {}, shown));
  }
  return list;
}

const link = (href: string) => element("a", { href, target: "_blank", rel: "noopener noreferrer" }, href);

/** One that cannot be loaded becomes a link. */
function imageView(src: string, words: Words) {
  const image = element("img", { referrerpolicy: "no-referrer", alt: words.image, src });
  image.onerror = () => image.replaceWith(link(src));
  return image;
}

export function fill(bubble: HTMLElement, entry: Entry, words: Words, partial = false) {
  const { from, text, image, attachment } = entry;
  const data = image ?? attachment ?? entry.data;
  const isData = data !== undefined && data !== null;
  bubble.className = isData ? "bubble data" : "bubble";
  if (isHttps(image)) bubble.replaceChildren(imageView(image, words));
  else if (isHttps(attachment)) bubble.replaceChildren(link(attachment));
  else if (isData) bubble.replaceChildren(dataView(data, words));
  else if (from === "visitor") bubble.textContent = text;
  else showMarkdown(bubble, text, partial);
}

export function entryView(entry: Entry, words: Words) {
  const { from, text, sources = [] } = entry;
  if (from === "handover") return element("p", { class: "step" }, words[text as "joined" | "handed_back"]);
  const bubble = element("div");
  fill(bubble, entry, words);
  const named = sources.map(({ file, page, heading }) => {
    const label = [file.split("/").pop(), page && filled(words.page, page), heading].filter(Boolean).join(" · ");
    return element("li", { title: label }, icon(FILE), element("span", {}, label));
  });
  return element(
    "div",
    { class: "entry", "data-from": from },
    from === "person"
      ? element("span", { class: "author" }, icon(PERSON), words.person)
      : element("span", { class: "unseen" }, `${words[from]}: `),
    bubble,
    named.length > 0 && element("ul", { class: "sources", "aria-label": words.sources }, ...named),
  );
}
