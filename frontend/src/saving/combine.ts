/** Joins two edits of one file, if they touch different things. */
import { applyPatch, structuredPatch } from "diff";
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
  const order = (side: Fields) => Object.keys(side).filter((key) => key in mine && key in theirs && key in base);
  const iReordered = !same(order(mine), order(base));
  const keys = Object.keys(iReordered ? { ...mine, ...theirs } : { ...theirs, ...mine });
  const joined = keys.map((key) => {
    const sides = [own(base, key), own(mine, key), own(theirs, key)] as const;
    // Where a card lies is no reason for a conflict.
    return [key, key === "position" && !same(sides[0], sides[1]) ? sides[1] : join(...sides)] as const;
  });
  return Object.fromEntries(joined.filter(([, value]) => value !== undefined));
}

function joinLines(base: string, mine: string, theirs: string): string {
  const joined = applyPatch(theirs, structuredPatch("", "", base, mine, "", "", { context: 1 }));
  if (joined === false) throw new Overlap();
  return joined;
}

function join(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(mine, theirs) || same(base, mine)) return theirs;
  if (same(base, theirs)) return mine;
  if (typeof base === "string" && typeof mine === "string" && typeof theirs === "string")
    return joinLines(base, mine, theirs);
  if (isFields(base) && isFields(mine) && isFields(theirs)) return joinFields(base, mine, theirs);
  const [baseItems, myItems, theirItems] = [base ?? [], mine, theirs].map(byName);
  if (baseItems && myItems && theirItems) return Object.values(joinFields(baseItems, myItems, theirItems));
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
