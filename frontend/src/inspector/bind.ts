/** Props that tie an input to one key of a part. An input at its default removes the key. */
import type { ChangeEvent } from "react";
import { nonEmpty } from "../draft/objects";
import type { Editing } from "./editing";

export type KeyOf<Part, Value> = string &
  { [Key in keyof Part]-?: NonNullable<Part[Key]> extends Value ? Key : never }[keyof Part];

function bound<Part>({ value, set, errorAt }: Editing<Part>, key: string) {
  return {
    stored: value[key as keyof Part] as unknown,
    error: errorAt(key),
    store: (changed: unknown) => set({ [key]: changed } as Partial<Part>),
  };
}

/** `empty` is what an empty input stores; a key that must be there needs "". */
export function bindText<Part>(editing: Editing<Part>, key: KeyOf<Part, string>, empty?: "") {
  const { stored, error, store } = bound(editing, key);
  return {
    value: (stored ?? "") as string,
    error,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => store(event.target.value || empty),
  };
}

export function bindNumber<Part>(editing: Editing<Part>, key: KeyOf<Part, number>) {
  const { stored, error, store } = bound(editing, key);
  return {
    value: (stored ?? "") as number | "",
    error,
    // Mantine gives a half-typed number, such as "1.", as a text.
    onChange: (typed: number | string) => store(Number.isNaN(parseFloat(String(typed))) ? undefined : Number(typed)),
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

/** One of some names. `none` labels the option to have none. A name that is gone stays visible. */
export function bindName<Part>(
  editing: Editing<Part>,
  key: KeyOf<Part, string>,
  names: string[],
  { none, labelOf = (name) => name }: { none?: string; labelOf?: (name: string) => string } = {},
) {
  const { stored, error, store } = bound(editing, key);
  const value = (stored ?? "") as string;
  const data = [...new Set([...names, value])].filter(Boolean).map((name) => ({ value: name, label: labelOf(name) }));
  return {
    data: none ? [{ value: "", label: none }, ...data] : data,
    value: none ? value : value || null,
    searchable: data.length > 12,
    error,
    onChange: (name: string | null) => store(name || undefined),
  };
}

export function bindNames<Part>(editing: Editing<Part>, key: KeyOf<Part, string[]>, names: string[]) {
  const { stored, error, store } = bound(editing, key);
  const value = (stored ?? []) as string[];
  return {
    data: [...new Set([...names, ...value])].filter(Boolean),
    value,
    error,
    onChange: (chosen: string[]) => store(nonEmpty(chosen)),
  };
}
