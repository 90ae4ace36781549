import { IconChevronRight, IconFileCode, IconPencil, IconPlus, IconTrash, type Icon } from "@tabler/icons-react";
import { t } from "i18next";
import type { HTMLAttributes } from "react";
import { scriptFile } from "../draft/files";
import { AGENT_FOLDER } from "../draft/scripts";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { useProblems } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import sidebar from "../workspace/Sidebar.module.css";
import type { ScriptTask } from "./ScriptDialog";
import type { TreeRow } from "./tree";
import classes from "./tree.module.css";

interface Props extends HTMLAttributes<HTMLDivElement> {
  row: TreeRow;
  open: boolean;
  selected: boolean;
  onTask: (task: ScriptTask) => void;
}

export function TreeItem({ row: { path, name, type, level }, open, selected, onTask, ...handlers }: Props) {
  const mayEdit = useMay("author");
  const file = scriptFile(path);
  const isFolder = type === "folder";
  const problems = useProblems().filter((problem) =>
    isFolder ? !open && problem.file.startsWith(file) : problem.file === file,
  );
  const shared = { role: "treeitem", "aria-level": level, style: { paddingLeft: 12 * level - 4 }, ...handlers };

  if (type === "invitation") {
    return (
      <div {...shared} className={classes.invitation}>
        {t("scripts.agent.purpose")} {mayEdit && <span>{t("scripts.agent.add")}</span>}
      </div>
    );
  }
  // They are for the pointer; the keyboard has +, F2 and Delete.
  const action = (to: ScriptTask["to"], icon: Icon, label: string) =>
    mayEdit && (
      <IconButton icon={icon} label={label} size="sm" {...{ tabIndex: -1 }} onClick={() => onTask({ to, path })} />
    );
  return (
    <div
      {...shared}
      className={`${sidebar.entry} ${classes.item}`}
      aria-label={problems.length ? `${name}, ${t("problems.count", { count: problems.length })}` : name}
      aria-expanded={isFolder ? open : undefined}
      aria-selected={selected}
      aria-keyshortcuts={isFolder ? "Plus" : "F2 Delete"}
    >
      {isFolder ? <IconChevronRight size={15} className={classes.chevron} /> : <IconFileCode size={15} />}
      <span className={sidebar.name} title={path === AGENT_FOLDER ? t("scripts.agent.purpose") : file}>
        {name}
      </span>
      <span className={classes.actions} onClick={(event) => event.stopPropagation()}>
        {isFolder && action("add", IconPlus, t("scripts.addTo", { folder: path }))}
        {!isFolder && action("rename", IconPencil, t("scripts.renameNamed", { name }))}
        {!isFolder && action("delete", IconTrash, t("common.deleteNamed", { name }))}
      </span>
      <ProblemMark count={problems.length} />
    </div>
  );
}
