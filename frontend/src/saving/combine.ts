/** Joins two edits of one file, if they touch different things. */
import { diff3Merge } from "node-diff3";
import { own, same } from "../draft/objects";

class Overlap extends Error {}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => !!value && typeof value === "object" && !Array.isArray(value);

/** Nodes go by their id, and fields, slots and the like by their name. */
function byName(list: unknown): Fields | undefined {
  if (!Array.isArray(list) || !list.every(isFields)) return undefined;
  // The prefix keeps a name such as "2" from changing the order of the keys.
  const named = list.flatMap((item) => {
    const name = item.id ?? item.name;
    return typeof name === "string" ? [[`:${name}`, item] as const] : [];
  });
  const items = Object.fromEntries(named);
  return Object.keys(items).length === list.length ? items : undefined;
}

function joinFields(base: Fields, mine: Fields, theirs: Fields): Fields {
  const keys = Object.keys({ ...theirs, ...mine });
  const joined = keys.map((key) => {
    const sides = [own(base, key), own(mine, key), own(theirs, key)] as const;
    // Where a card lies is no reason for a conflict.
    return [key, key === "position" && !same(sides[0], sides[1]) ? sides[1] : join(...sides)] as const;
  });
  return Object.fromEntries(joined.filter(([, value]) => value !== undefined));
}

/** Order counts: the first node is the flow's entry, and fields are asked in theirs. */
function joinItems(base: Fields, mine: Fields, theirs: Fields): unknown[] {
  const items = joinFields(base, mine, theirs);
  const regions = diff3Merge(Object.keys(mine), Object.keys(base), Object.keys(theirs));
  const order = regions.flatMap(({ ok = [], conflict }) => {
    if (!conflict) return ok;
    const { a: myKeys, o: baseKeys, b: theirKeys, oIndex } = conflict;
    if (oIndex > 0 || myKeys[0] === theirKeys[0] || myKeys[0] === baseKeys[0]) return [...theirKeys, ...myKeys];
    if (theirKeys[0] === baseKeys[0]) return [...myKeys, ...theirKeys];
    throw new Overlap();
  });
  return [...new Set([...order, ...Object.keys(items)])].flatMap((key) => items[key] ?? []);
}

function joinLines(base: string, mine: string, theirs: string): string {
  const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
  if (regions.some(({ conflict }) => conflict)) throw new Overlap();
  return regions.flatMap(({ ok = [] }) => ok).join("\n");
}

function join(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(mine, theirs) || same(base, mine)) return theirs;
  if (same(base, theirs)) return mine;
  if (typeof base === "string" && typeof mine === "string" && typeof theirs === "string")
    return joinLines(base, mine, theirs);
  if (isFields(base) && isFields(mine) && isFields(theirs)) return joinFields(base, mine, theirs);
  const [baseItems, myItems, theirItems] = [base ?? [], mine, theirs].map(byName);
  if (baseItems && myItems && theirItems) return joinItems(baseItems, myItems, theirItems);
  throw new Overlap();
}

/** Undefined if the edits overlap. */
export function combine<Content>(base: Content, mine: Content, theirs: Content): Content | undefined {
  try {
    return join(base, mine, theirs) as Content;
  } catch (error) {
    if (error instanceof Overlap) return undefined;
    throw error;
  }
}
