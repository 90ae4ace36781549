/** Markdown as a tree of harmless elements. Whatever has no case here is shown as the text that it is. */
import { Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from "marked";

interface Branch {
  tag: string;
  attributes?: Record<string, string>;
  children: Tree[];
}
export type Tree = Branch | string;

const SAFE_LINK = /^(?:https?:\/\/|mailto:|tel:)\S.{0,2000}$/i;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" };
// The parser reads a text once for each level, and looks ahead from each mark. With both bounded, its time is linear.
const MOST_LEVELS = 12;
const MOST_MARKS_IN_A_PARAGRAPH = 400;
const MOST_COLUMNS = 24; // short rows are filled up, so a few characters could ask for a great many cells

class BoundedTokenizer extends Tokenizer {
  override html = () => undefined;
  override tag = () => undefined;

  override table(text: string) {
    const header = text.slice(0, text.indexOf("\n"));
    return header.split("|").length - 2 > MOST_COLUMNS ? undefined : super.table(text);
  }
}

class BoundedLexer extends Lexer {
  private level = 0;

  private deeper(text: string, tokens: Token[], read: () => Token[]) {
    if (this.level === MOST_LEVELS) return asText(text, tokens);
    this.level++;
    read();
    this.level--;
    return tokens;
  }

  override blockTokens(text: string, tokens: Token[] = [], clipped?: boolean) {
    return this.deeper(text, tokens, () => super.blockTokens(text, tokens, clipped)) as never;
  }

  override inlineTokens(text: string, tokens: Token[] = []) {
    if ((text.match(/[*_~`[<]/g)?.length ?? 0) > MOST_MARKS_IN_A_PARAGRAPH) return asText(text, tokens);
    return this.deeper(text, tokens, () => super.inlineTokens(text, tokens));
  }
}

function asText(text: string, tokens: Token[]) {
  tokens.push({ type: "escape", raw: text, text });
  return tokens;
}

const branch = (tag: string, children: Tree[] = [], attributes?: Branch["attributes"]): Branch => ({
  tag,
  attributes,
  children,
});
const decoded = (text: string) =>
  text.replace(/&(amp|lt|gt|quot|apos|nbsp);/g, (whole, name: string) => ENTITIES[name] ?? whole);

function link(href: string, children: Tree[]): Tree[] {
  if (!SAFE_LINK.test(href)) return children;
  const attributes = { href, title: href, target: "_blank", rel: "noopener noreferrer" };
  return [branch("a", children.length ? children : [href], attributes)];
}

function table({ header, rows }: Tokens.Table): Tree {
  const row = (cells: Tokens.TableCell[], tag: string) =>
    branch(
      "tr",
      cells.map(({ tokens, align }) => branch(tag, trees(tokens), align ? { "data-align": align } : undefined)),
    );
  const body = rows.map((cells) => row(cells, "td"));
  return branch("table", [branch("thead", [row(header, "th")]), branch("tbody", body)], { tabindex: "0" });
}

function treesOf(token: MarkedToken, inLink: boolean): Tree | Tree[] {
  switch (token.type) {
    case "space":
    case "def":
      return [];
    case "br":
    case "hr":
      return branch(token.type);
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return branch(token.type, trees(token.tokens, inLink));
    case "paragraph":
      return branch("p", trees(token.tokens));
    case "heading": // no real one, which would get into the outline of the page around it
      return branch("p", [branch("strong", trees(token.tokens))], { "data-heading": String(token.depth) });
    case "codespan":
      return branch("code", [token.text]);
    case "code":
      return branch("pre", [branch("code", [token.text])], { tabindex: "0" });
    case "list": {
      const items = token.items.map((item) => branch("li", trees(item.tokens)));
      return token.ordered ? branch("ol", items, { start: String(token.start) }) : branch("ul", items);
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token);
    case "link":
      return link(decoded(token.href), trees(token.tokens, true));
    case "image": // loading it would tell its host whatever the model has put into the address
      return inLink ? token.text : link(decoded(token.href), token.text ? [token.text] : []);
    case "text":
      return token.tokens ? trees(token.tokens, inLink) : decoded(token.text);
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

function trees(tokens: Token[], inLink = false): Tree[] {
  return tokens.flatMap((token) => treesOf(token as MarkedToken, inLink));
}

/** So that a reply's last line does not flash its marks, or link to half an address, while it is being written. */
function completed(text: string) {
  if (text.split(/^ *```/m).length % 2 === 0) return text;
  const start = text.lastIndexOf("\n") + 1;
  const line = text.slice(start).replace(/!?\[([^[\]]{0,200})\]\([^)]{0,2000}$/, "$1");
  const isOpen = (mark: string) => line.split(mark).length % 2 === 0;
  const mark = ["`", "**"].find(isOpen);
  if (!mark) return text.slice(0, start) + line;
  const written = line.trimEnd();
  if (written.endsWith(mark)) return text.slice(0, start) + written.slice(0, -mark.length);
  return text.slice(0, start) + written.replace(/\*$/, "") + mark;
}

export function parse(text: string, partial = false): Tree[] {
  const lexer = new BoundedLexer({ gfm: true, breaks: true, silent: true, tokenizer: new BoundedTokenizer() });
  return trees(lexer.lex(partial ? completed(text) : text));
}
