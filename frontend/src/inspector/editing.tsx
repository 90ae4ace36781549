/** A handle on one part of a bot, so that an input needs to know nothing of where that part is. */
import type { ReactNode } from "react";
import type { Problem } from "../api/types";
import type { Files } from "../draft/files";
import { assign } from "../draft/objects";
import { hasProblemUnder, problemAt, problemsUnder, type Location } from "../draft/problems";
import type { CreateScript } from "../draft/scripts";
import { Prose } from "../ui/Prose";
import { markAt } from "./seeking";

/** Changes the part in place. Edits that name the same `typingIn` are undone together. */
type Edit<Part> = (recipe: (part: Part, create: CreateScript, files: Files) => unknown, typingIn?: string) => void;

export interface Editing<Part> {
  value: Part;
  /** From the node, the flow or the settings. */
  location: Location;
  /** Their locations start at this part. */
  problems: Problem[];
  edit: Edit<Part>;
  set: (changes: Partial<Part>) => void;
  errorAt: (...location: Location) => ReactNode;
  hasErrorUnder: (...location: Location) => boolean;
}

export function editingOf<Part extends object>(
  value: Part,
  problems: Problem[],
  edit: Edit<Part>,
  at: Location = [],
): Editing<Part> {
  return {
    value,
    location: at,
    problems,
    edit,
    set: (changes) => edit((part) => assign(part, changes), Object.keys(changes).join()),
    errorAt(...location) {
      const problem = problemAt(problems, location);
      return (
        problem && (
          <span {...markAt([...at, ...location])}>
            <Prose>{problem.message}</Prose>
          </span>
        )
      );
    },
    hasErrorUnder: (...location) => hasProblemUnder(problems, location),
  };
}

/** A part within another, made by the first edit if it is absent. Its name goes into the paths of its new scripts. */
export function within<Outer extends object, Part extends object>(
  outer: Editing<Outer>,
  location: [keyof Outer & string, ...Location],
  value: Part,
): Editing<Part> {
  const name = "name" in value ? String(value.name) : "";
  function step(holder: object, key: string | number) {
    if (!Reflect.get(holder, key)) Reflect.set(holder, key, {});
    return Reflect.get(holder, key) as object;
  }
  return editingOf(
    value,
    problemsUnder(outer.problems, location),
    (recipe, typingIn) =>
      outer.edit(
        (holder, create, files) =>
          recipe(location.reduce(step, holder) as Part, (kind, ...owner) => create(kind, name, ...owner), files),
        typingIn && `${location.join("/")}/${typingIn}`,
      ),
    [...outer.location, ...location],
  );
}

/** For a list whose items may be saved as bare texts: inputs see each in full, and it is saved as short as it can be. */
export function spelledOut<Key extends string, Item extends object, Part extends { [_ in Key]?: (string | Item)[] }>(
  outer: Editing<Part>,
  key: Key,
  expand: (text: string) => Item,
  shorten: (item: Item) => string | Item,
) {
  const inFull = (part: Part) =>
    ({
      [key]: (part[key] ?? []).map((item: string | Item) => (typeof item === "string" ? expand(item) : item)),
    }) as { [_ in Key]?: Item[] };
  return editingOf(
    inFull(outer.value),
    outer.problems,
    (recipe, typingIn) =>
      outer.edit((part, ...rest) => {
        const full = inFull(part);
        recipe(full, ...rest);
        assign<object>(part, { [key]: full[key]?.map(shorten) });
      }, typingIn),
    outer.location,
  );
}
