/** Props that tie an input to one key of a part. An input at its default removes the key. */
import type { ChangeEvent } from "react";
import { nonEmpty } from "../draft/objects";
import type { Editing } from "./editing";
import { markAt } from "./seeking";

export type KeyOf<Part, Value> = string &
  { [Key in keyof Part]-?: NonNullable<Part[Key]> extends Value ? Key : never }[keyof Part];

function bound<Part>({ value, location, set, errorAt }: Editing<Part>, key: string) {
  return {
    stored: value[key as keyof Part] as unknown,
    marks: { error: errorAt(key), ...markAt([...location, key]) },
    store: (changed: unknown) => set({ [key]: changed } as Partial<Part>),
  };
}

/** `empty` is what an empty input stores; a key that must be there needs "". */
export function bindText<Part>(editing: Editing<Part>, key: KeyOf<Part, string>, empty?: "") {
  const { stored, marks, store } = bound(editing, key);
  return {
    value: (stored ?? "") as string,
    ...marks,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => store(event.target.value || empty),
  };
}

const MAX_NUMBER = 999_999_999;

/** Stores only what the server's model takes, whatever is typed or pasted. */
export function bindNumber<Part>(editing: Editing<Part>, key: KeyOf<Part, number>, kind: "whole" | "decimal") {
  const { stored, marks, store } = bound(editing, key);
  return {
    value: (stored ?? "") as number | "",
    ...marks,
    allowDecimal: kind === "decimal",
    isAllowed: ({ floatValue = 0 }: { floatValue: number | undefined }) => floatValue <= MAX_NUMBER,
    onChange(typed: number | string) {
      // Mantine gives a half-typed number, such as "1.", as a text.
      const number = Math.min(parseFloat(String(typed)), MAX_NUMBER);
      store(Number.isNaN(number) ? undefined : kind === "whole" ? Math.trunc(number) : number);
    },
  };
}

export function bindFlag<Part>(editing: Editing<Part>, key: KeyOf<Part, boolean>, byDefault = false) {
  const { stored, store } = bound(editing, key);
  return {
    checked: (stored ?? byDefault) as boolean,
    onChange: ({ target: { checked } }: ChangeEvent<HTMLInputElement>) =>
      store(checked === byDefault ? undefined : checked),
  };
}

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));

/** Typing finds the others. */
const MOST_OPTIONS = 200;

/** One of some names. `none` labels the option to have none. A name that is gone stays visible. */
export function bindName<Part>(
  editing: Editing<Part>,
  key: KeyOf<Part, string>,
  names: string[],
  { none, labelOf = (name) => name }: { none?: string; labelOf?: (name: string) => string } = {},
) {
  const { stored, marks, store } = bound(editing, key);
  const value = (stored ?? "") as string;
  const data = [...new Set([...names, value])].filter(Boolean).map((name) => ({ value: name, label: labelOf(name) }));
  return {
    data: none ? [{ value: "", label: none }, ...data] : data,
    value: none ? value : value || null,
    searchable: data.length > 12,
    limit: MOST_OPTIONS,
    ...marks,
    onChange: (name: string | null) => store(name || undefined),
  };
}

export function bindNames<Part>(editing: Editing<Part>, key: KeyOf<Part, string[]>, names: string[]) {
  const { stored, marks, store } = bound(editing, key);
  const value = (stored ?? []) as string[];
  return {
    data: [...new Set([...names, ...value])].filter(Boolean),
    value,
    limit: MOST_OPTIONS,
    ...marks,
    onChange: (chosen: string[]) => store(nonEmpty(chosen)),
  };
}
