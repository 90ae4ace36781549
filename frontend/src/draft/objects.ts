/** Sets keys in place. An undefined value removes its key, so that saved files hold only what an author set. */
export function assign<Target extends object>(target: Target, changes: Partial<Target>) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) Reflect.deleteProperty(target, key);
    else Reflect.set(target, key, value);
  }
}

/** A lookup by a name that an author chose, which may be "constructor". */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Compares JSON values. Drafts share their unchanged parts, so this seldom looks deep. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Those that only one of the two has are among them. */
export function changedKeys(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  if (before === after) return [];
  const added = Object.keys(after).filter((key) => !Object.hasOwn(before, key));
  return [...Object.keys(before), ...added].filter((key) => !same(own(before, key), own(after, key)));
}

export function moveItem(items: unknown[], from: number, to: number) {
  items.splice(to, 0, ...items.splice(from, 1));
}

/** Whether a setting says anything: 0 does, but an empty text or list and a switch that is off do not. */
export const isSet = (value: unknown) => (Array.isArray(value) ? value.length > 0 : !!value || value === 0);

export const nonEmpty = <Item>(items: Item[]) => (items.length ? items : undefined);

/** The first of name, name_2, name_3, … that is free. */
export function freeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${name}_${count}`;
  return candidate;
}
