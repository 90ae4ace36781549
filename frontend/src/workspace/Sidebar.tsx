import { Badge } from "@mantine/core";
import { IconBook2, IconPlus, IconRoute, type Icon } from "@tabler/icons-react";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useShallow } from "zustand/shallow";
import { paths } from "../app/paths";
import { flowFile } from "../draft/files";
import { rolesOf } from "../draft/flows";
import { useKnowledge } from "../knowledge/queries";
import { ScriptDialog, type ScriptTask } from "../scripts/ScriptDialog";
import { ScriptTree } from "../scripts/ScriptTree";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft, useProblems } from "./context";
import { NewFlowDialog } from "./NewFileDialogs";
import { ProblemMark } from "./Problems";
import classes from "./Sidebar.module.css";
import { useSelection } from "./useSelection";

interface EntryProps {
  icon: Icon;
  name: string;
  file: string;
  href: string;
  current: boolean;
}

function Entry({ icon: Glyph, name, file, href, current, children }: PropsWithChildren<EntryProps>) {
  const problems = useProblems().filter((problem) => problem.file === file);
  return (
    <Link href={href} className={classes.entry} title={file} aria-current={current ? "page" : undefined}>
      <Glyph size={15} />
      <span className={classes.name}>{name}</span>
      {children}
      <ProblemMark count={problems.length} />
    </Link>
  );
}

function Shelf({
  title,
  addLabel,
  onAdd,
  children,
}: PropsWithChildren<{ title: string; addLabel: string; onAdd: () => void }>) {
  const mayEdit = useMay("author");
  return (
    <nav aria-label={title}>
      <div className={classes.heading}>
        <h2>{title}</h2>
        {mayEdit && <IconButton icon={IconPlus} label={addLabel} size="sm" onClick={onAdd} />}
      </div>
      {children}
    </nav>
  );
}

function Flows() {
  const { id } = useBot();
  const selection = useSelection();
  const flows = useDraft(useShallow((state) => Object.keys(state.files.flows).sort()));
  const settings = useDraft((state) => state.files.settings);
  return flows.map((flow) => (
    <Entry
      key={flow}
      icon={IconRoute}
      name={flow}
      file={flowFile(flow)}
      href={paths.flow(id, flow)}
      current={flow === selection.flow}
    >
      {rolesOf(settings, flow).map((role) => (
        <Badge key={role} size="xs" fz={10} color="gray" flex="none">
          {t(`flows.roles.${role}`)}
        </Badge>
      ))}
    </Entry>
  ));
}

function Knowledge() {
  const { id } = useBot();
  const files = useKnowledge().data?.files ?? [];
  const href = paths.knowledge(id);
  return (
    <Shelf title={t("knowledge.title")} addLabel={t("knowledge.add")} onAdd={() => navigate(href)}>
      <Entry
        icon={IconBook2}
        name={t("knowledge.fileCount", { count: files.length })}
        file="knowledge/"
        href={href}
        current={useSelection().knowledge}
      >
        <ProblemMark count={files.filter(({ error }) => error).length} />
      </Entry>
    </Shelf>
  );
}

export function Sidebar() {
  const [addingFlow, setAddingFlow] = useState(false);
  const mayEdit = useMay("author");
  const [task, setTask] = useState<ScriptTask>();
  return (
    <div className={classes.sidebar}>
      <Shelf title={t("flows.title")} addLabel={t("flows.add")} onAdd={() => setAddingFlow(true)}>
        <Flows />
      </Shelf>
      <Shelf title={t("scripts.title")} addLabel={t("scripts.add")} onAdd={() => setTask({ to: "add", path: "" })}>
        <ScriptTree onTask={setTask} />
      </Shelf>
      <Knowledge />
      {addingFlow && <NewFlowDialog onClose={() => setAddingFlow(false)} />}
      {mayEdit && <ScriptDialog task={task} onClose={() => setTask(undefined)} />}
    </div>
  );
}
