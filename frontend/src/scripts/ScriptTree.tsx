import { Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { t } from "i18next";
import { useRef, useState, type KeyboardEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { useShallow } from "zustand/shallow";
import { paths } from "../app/paths";
import { useBot, useDraft } from "../workspace/context";
import { useSelection } from "../workspace/useSelection";
import type { ScriptTask } from "./ScriptDialog";
import { treeRows, type TreeRow } from "./tree";
import { TreeItem } from "./TreeItem";

export function ScriptTree({ onTask }: { onTask: (task: ScriptTask) => void }) {
  const { id } = useBot();
  const { script: selected } = useSelection();
  const scripts = useDraft(useShallow((state) => Object.keys(state.files.scripts)));
  const tree = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<string>();
  const [closed, setClosed] = useLocalStorage<string[]>({
    key: `closed-script-folders/${id}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  // A script that is opened from elsewhere shows, until its folder is closed anew.
  const [closedOver, setClosedOver] = useState<string>();
  const shut = closed.filter((folder) => closedOver === selected || !selected?.startsWith(folder));
  const rows = treeRows(scripts, shut);
  const tabStop = rows.find(({ path }) => path === focused) ?? rows.find(({ path }) => path === selected) ?? rows[0];

  function activate({ type, path, parent }: TreeRow) {
    if (type === "script") navigate(paths.script(id, path));
    else if (type === "invitation") onTask({ to: "add", path: parent });
    else {
      setClosedOver(selected);
      setClosed(shut.includes(path) ? shut.filter((folder) => folder !== path) : [...shut, path]);
    }
  }

  function onKeyDown(event: KeyboardEvent, row: TreeRow, index: number) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focus = (at: number) => (tree.current?.children[at] as HTMLElement | undefined)?.focus();
    const isFolder = row.type === "folder";
    const isOpen = isFolder && !shut.includes(row.path);
    const ask = (to: "rename" | "delete") => row.type === "script" && onTask({ to, path: row.path });
    const keys: Record<string, () => unknown> = {
      ArrowDown: () => focus(index + 1),
      ArrowUp: () => focus(index - 1),
      Home: () => focus(0),
      End: () => focus(rows.length - 1),
      ArrowRight: () => (isOpen ? focus(index + 1) : isFolder && activate(row)),
      ArrowLeft: () => (isOpen ? activate(row) : focus(rows.findIndex(({ path }) => path === row.parent))),
      Enter: () => activate(row),
      " ": () => activate(row),
      F2: () => ask("rename"),
      Delete: () => ask("delete"),
      "+": () => onTask({ to: "add", path: isFolder ? row.path : row.parent }),
    };
    const letter = event.key.toLowerCase();
    const next = [...rows.slice(index + 1), ...rows].find(({ name }) => name[0]?.toLowerCase() === letter);
    const action = keys[event.key] ?? (next && (() => focus(rows.indexOf(next))));
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    <>
      <div ref={tree} role="tree" aria-label={t("scripts.title")} className="nokey">
        {rows.map((row, index) => (
          <TreeItem
            key={row.path}
            row={row}
            open={!shut.includes(row.path)}
            selected={row.path === selected}
            onTask={onTask}
            tabIndex={row === tabStop ? 0 : -1}
            onClick={() => activate(row)}
            onFocus={() => setFocused(row.path)}
            onKeyDown={(event) => onKeyDown(event, row, index)}
          />
        ))}
      </div>
      {!scripts.length && (
        <Text size="xs" c="dimmed" px="xs" mt="xs">
          {t("scripts.none")}
        </Text>
      )}
    </>
  );
}
