import { Group, Input, Stack } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import type { Files } from "../draft/files";
import { assign, moveItem, nonEmpty } from "../draft/objects";
import type { parts } from "../i18n/en/parts";
import { IconButton } from "../ui/IconButton";
import { ProblemMark } from "../workspace/Problems";
import type { KeyOf } from "./bind";
import { within, type Editing } from "./editing";
import { Toggle } from "./Fold";
import classes from "./inspector.module.css";
import { Pager, usePaging } from "./Paging";
import { ItemActions, Section, type Level } from "./Section";
import { INPUTS, markAt } from "./seeking";

type ItemOf<Part, Key> = NonNullable<Part[Key & keyof Part]> extends (infer Item extends object)[] ? Item : never;

interface Props<Part, Key, Item> {
  of: Editing<Part>;
  list: Key;
  /** Names the list's wording in the catalogue. */
  words: keyof typeof parts.lists;
  /** An item is one line of inputs, a box, or a box that opens on a click. */
  look: "lines" | "boxes" | "folds";
  level?: Level;
  newItem: (others: Item[]) => Item;
  /** Shown beside the name of a fold. */
  summary?: (item: Item) => ReactNode;
  afterRemove?: (item: Item, files: Files, part: Part) => void;
  children: (item: Editing<Item>, index: number) => ReactNode;
}

/** Adds, orders and removes the items of any list. */
export function ListEditor<Part extends object, Key extends KeyOf<Part, object[]>>({
  of,
  list,
  words,
  look,
  level,
  newItem,
  summary,
  afterRemove,
  children,
}: Props<Part, Key, ItemOf<Part, Key>>) {
  type Item = ItemOf<Part, Key>;
  const key = list as keyof Part & string;
  const itemsOf = (part: Part) => (part[key] ?? []) as Item[];
  const items = itemsOf(of.value);
  const [opened, setOpened] = useState(() =>
    items.length === 1 && level !== "page" ? 0 : items.findIndex((_, index) => of.hasErrorUnder(key, index)),
  );
  const paging = usePaging(items, [...of.location, key], opened);
  const error = of.errorAt(key);
  const shown = useRef<HTMLDivElement>(null);

  function add() {
    flushSync(() => {
      of.edit((part) => assign<object>(part, { [key]: [...itemsOf(part), newItem(items)] }));
      setOpened(items.length);
      paging.reveal(items.length);
    });
    const first = shown.current?.lastElementChild?.querySelector<HTMLInputElement>(INPUTS);
    first?.focus();
    if (!first?.readOnly) first?.select();
  }

  function move(from: number, to: number) {
    of.edit((part) => moveItem(itemsOf(part), from, to));
    paging.reveal(to);
    if (opened === from || opened === to) setOpened(opened === from ? to : from);
  }

  function remove(item: Item, index: number) {
    of.edit((part, _, files) => {
      assign<object>(part, { [key]: nonEmpty(itemsOf(part).toSpliced(index, 1)) });
      afterRemove?.(item, files, part);
    });
    setOpened(-1);
  }

  function show(index: number) {
    const item = items[index];
    if (!item) return null;
    const editing = within(of, [key, index], item);
    const ownName = look === "folds" && "name" in item ? String(item.name) : undefined;
    const label = t(`lists.${words}.item`, { name: ownName ?? index + 1 });
    const name = ownName ?? label;
    if (look === "lines") {
      return (
        <Group
          key={index}
          className={classes.inputs}
          gap={4}
          wrap="nowrap"
          align="flex-start"
          role="group"
          aria-label={label}
          {...markAt(editing.location)}
        >
          {children(editing, index)}
          <IconButton icon={IconX} label={t("common.remove", { name })} onClick={() => remove(item, index)} />
        </Group>
      );
    }
    return (
      <div key={index} role="group" aria-label={label} {...markAt(editing.location)}>
        <div className={classes.row}>
          {look === "folds" ? (
            <Toggle
              open={opened === index}
              hides={[editing.location]}
              onClick={() => setOpened(opened === index ? -1 : index)}
            >
              <strong>{name}</strong>
              {summary?.(item)}
              <ProblemMark count={editing.problems.length} />
            </Toggle>
          ) : (
            <strong className={classes.title}>{name}</strong>
          )}
          <ItemActions
            name={name}
            index={index}
            count={items.length}
            onMove={(to) => move(index, to)}
            onRemove={() => remove(item, index)}
          />
        </div>
        {(look === "boxes" || opened === index) && (
          <Stack gap="sm" p="sm" pt={4}>
            {children(editing, index)}
            {editing.errorAt() && <Input.Error>{editing.errorAt()}</Input.Error>}
          </Stack>
        )}
      </div>
    );
  }

  return (
    <Section
      level={level}
      at={[...of.location, key]}
      title={t(`lists.${words}.title`)}
      hint={look === "folds" && level !== "page" && items.length ? undefined : t(`lists.${words}.hint`)}
      add={{ label: t(`lists.${words}.add`), onClick: add }}
    >
      {error && <Input.Error>{error}</Input.Error>}
      {paging.pager && <Pager title={t(`lists.${words}.title`)} {...paging.pager} />}
      <div ref={shown} className={look === "lines" ? classes.lines : classes.list}>
        {paging.shown.map(show)}
      </div>
    </Section>
  );
}
