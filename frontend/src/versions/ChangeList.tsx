import { Badge, Text } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import { knowledgeOfFile } from "../draft/files";
import { FileName } from "./FileName";
import { SideBySide } from "./SideBySide";
import classes from "./versions.module.css";

type Change = Schemas["Change"];

interface Props {
  changes: Change[];
  titles: [string, string];
  empty: string;
  maxHeight?: string;
}

const NAMED_AT_MOST = 4;
const HUES = { added: "teal", changed: "iris", removed: "red" };

const kindOf = ({ before, after }: Change) => (before === null ? "added" : after === null ? "removed" : "changed");

/** What happened to a flow's nodes, in words. */
export function nodeGist({ nodes }: Change): string {
  if (!nodes) return "";
  if (nodes.only_moved) return t("diff.onlyMoved");
  const list = (names: string[]) =>
    names.slice(0, NAMED_AT_MOST).join(", ") +
    (names.length > NAMED_AT_MOST ? ` +${names.length - NAMED_AT_MOST}` : "");
  return (["added", "changed", "removed"] as const)
    .filter((kind) => nodes[kind].length)
    .map((kind) => t(`diff.nodes.${kind}`, { count: nodes[kind].length, names: list(nodes[kind]) }))
    .join(" · ");
}

/** A knowledge file has no lines to compare. */
export function Difference({ change, titles }: { change: Change; titles: Props["titles"] }) {
  if (!knowledgeOfFile(change.path)) return <SideBySide before={change.before} after={change.after} titles={titles} />;
  if (change.before === change.after) return null;
  return (
    <Text size="sm" c="dimmed" p="sm">
      {t(`knowledge.changes.${kindOf(change)}`)}
    </Text>
  );
}

function ChangeView({ change, titles, alone }: { change: Change; titles: Props["titles"]; alone: boolean }) {
  const [opened, setOpened] = useState(alone);
  const kind = kindOf(change);
  return (
    <li>
      <button type="button" aria-expanded={opened} onClick={() => setOpened(!opened)}>
        <IconChevronRight size={14} />
        <FileName path={change.path} />
        <small>{nodeGist(change)}</small>
        <Badge color={HUES[kind]} flex="none">
          {t(`diff.${kind}`)}
        </Badge>
      </button>
      {opened && <Difference change={change} titles={titles} />}
    </li>
  );
}

export function ChangeList({ changes, titles, empty, maxHeight }: Props) {
  if (!changes.length) return <Text c="dimmed">{empty}</Text>;
  return (
    <ul className={classes.changes} style={{ maxHeight }}>
      {changes.map((change) => (
        <ChangeView key={change.path} change={change} titles={titles} alone={changes.length === 1} />
      ))}
    </ul>
  );
}
