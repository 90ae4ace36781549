/** Lists and maps, one row for each entry. */
import { Autocomplete, Button, Input, Textarea } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { assign } from "../../draft/objects";
import type { KeyOf } from "../../inspector/bind";
import type { Editing } from "../../inspector/editing";
import { IconButton } from "../../ui/IconButton";
import classes from "./inspector.module.css";

interface Labelled<Part> {
  of: Editing<Part>;
  label: string;
}

interface RowsProps {
  label: string;
  count: number;
  boxed?: boolean;
  onAdd: (() => void) | undefined;
  onRemove: (index: number) => void;
  errorAt: (index: number) => ReactNode;
  children: (index: number, name: string) => ReactNode;
}

function Rows({ label, count, boxed, onAdd, onRemove, errorAt, children }: RowsProps) {
  const box = useRef<HTMLDivElement>(null);
  function add() {
    if (onAdd) flushSync(onAdd);
    box.current?.children[count]?.querySelector<HTMLElement>("input, textarea")?.focus();
  }
  return (
    <div className={classes.rows} ref={box}>
      {Array.from({ length: count }, (_, index) => {
        const name = t("tests.row.item", { title: label, number: index + 1 });
        return (
          <div key={index} role="group" aria-label={name} className={classes.row} data-boxed={boxed || undefined}>
            <div className={classes.inputs}>{children(index, name)}</div>
            <IconButton size="sm" icon={IconX} label={t("common.remove", { name })} onClick={() => onRemove(index)} />
            {errorAt(index) && <Input.Error className={classes.error}>{errorAt(index)}</Input.Error>}
          </div>
        );
      })}
      {onAdd && (
        <Button
          variant="subtle"
          color="gray"
          c="dimmed"
          size="compact-xs"
          fw={400}
          className={classes.add}
          leftSection={<IconPlus size={12} />}
          aria-label={`${t("tests.row.add")}: ${label}`}
          onClick={add}
        >
          {t("tests.row.add")}
        </Button>
      )}
    </div>
  );
}

interface ListProps<Part, Item> extends Labelled<Part> {
  list: KeyOf<Part, Item[]>;
  first: Item;
  boxed?: boolean;
  children: (item: Item, index: number, name: string) => ReactNode;
}

export function List<Part extends object, Item>({ of, list, first, children, ...props }: ListProps<Part, Item>) {
  const items = (of.value[list] ?? []) as Item[];
  const store = (changed: Item[]) => of.edit((part) => assign<object>(part, { [list]: changed }));
  return (
    <Rows
      {...props}
      count={items.length}
      onAdd={() => store([...items, first])}
      onRemove={(index) => store(items.toSpliced(index, 1))}
      errorAt={(index) => of.errorAt(list, index)}
    >
      {(index, name) => children(items[index] as Item, index, name)}
    </Rows>
  );
}

export function Texts<Part extends object>({ of, list, label }: Labelled<Part> & { list: KeyOf<Part, string[]> }) {
  const store = (index: number, text: string) =>
    of.edit((part) => ((part[list] as string[])[index] = text), `${list}/${index}`);
  return (
    <List<Part, string> of={of} list={list} label={label} first="">
      {(text, index, name) => (
        <Textarea aria-label={name} value={text} onChange={(event) => store(index, event.target.value)} />
      )}
    </List>
  );
}

/** Follows each keystroke, except while the name is another row's. */
function NameBox({
  label,
  name,
  taken,
  offered,
  onChange,
}: {
  label: string;
  name: string;
  taken: string[];
  offered: string[];
  onChange: (name: string) => void;
}) {
  const [clash, setClash] = useState<string>();
  return (
    <Autocomplete
      className="mono"
      aria-label={label}
      placeholder={label}
      data={offered.filter((other) => !taken.includes(other))}
      comboboxProps={{ width: "auto", position: "bottom-start" }}
      value={clash ?? name}
      error={!!clash && t("common.nameTaken")}
      onBlur={() => setClash(undefined)}
      onChange={(typed) => {
        const clashes = typed !== name && taken.includes(typed);
        setClash(clashes ? typed : undefined);
        if (!clashes) onChange(typed);
      }}
    />
  );
}

interface EntriesProps<Part, Value> extends Labelled<Part> {
  map: KeyOf<Part, Record<string, Value>>;
  names?: string[];
  nameLabel?: string;
}

export function Entries<Part extends object, Value>({
  of,
  map,
  names = [],
  nameLabel = t("tests.row.name"),
  first,
  children,
  ...props
}: EntriesProps<Part, Value> & { first: Value; boxed?: boolean; children: (value: Value, name: string) => ReactNode }) {
  const entries = Object.entries<Value>(of.value[map] ?? {});
  const taken = entries.map(([name]) => name);
  const store = (changed: [string, Value][], typingIn?: string) =>
    of.edit((part) => assign<object>(part, { [map]: Object.fromEntries(changed) }), typingIn);
  return (
    <Rows
      {...props}
      count={entries.length}
      onAdd={taken.includes("") ? undefined : () => store([...entries, ["", first]])}
      onRemove={(index) => store(entries.toSpliced(index, 1))}
      errorAt={(index) => of.errorAt(map, taken[index] ?? "")}
    >
      {(index) => {
        const [name, value] = entries[index] as [string, Value];
        const rename = (typed: string) => store(entries.with(index, [typed, value]), `${map}/${index}`);
        return (
          <>
            <NameBox label={nameLabel} name={name} taken={taken} offered={names} onChange={rename} />
            {children(value, name)}
          </>
        );
      }}
    </Rows>
  );
}

/** Each value is one text, which the server reads. */
export function Values<Part extends object>({ of, map, ...props }: EntriesProps<Part, string>) {
  const store = (name: string, text: string) =>
    of.edit((part) => assign<object>(part, { [map]: { ...part[map], [name]: text } }), `${map}/value/${name}`);
  return (
    <Entries<Part, string> {...props} of={of} map={map} first="">
      {(value, name) => (
        <Textarea
          className="mono"
          aria-label={t("tests.row.value", { name })}
          placeholder={t("tests.row.empty")}
          value={value}
          onChange={(event) => store(name, event.target.value)}
        />
      )}
    </Entries>
  );
}
