import { Badge, Text, TextInput } from "@mantine/core";
import { IconBook2, IconPlus, IconRoute, type Icon } from "@tabler/icons-react";
import { t } from "i18next";
import { memo, useEffect, useRef, useState, type PropsWithChildren } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useShallow } from "zustand/shallow";
import { paths } from "../app/paths";
import { flowFile } from "../draft/files";
import { rolesOf } from "../draft/flows";
import { problemCounts } from "../draft/problems";
import { useFlowNames } from "../inspector/useNames";
import { useKnowledge } from "../knowledge/queries";
import { folded, wordsOf } from "../palette/search";
import { ScriptDialog, type ScriptTask } from "../scripts/ScriptDialog";
import { ScriptTree } from "../scripts/ScriptTree";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft } from "./context";
import { NewFlowDialog } from "./NewFlowDialog";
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
  const problems = useDraft((state) => problemCounts(state.status.problems).get(file) ?? 0);
  return (
    <Link href={href} className={classes.entry} title={file} aria-current={current ? "page" : undefined}>
      <Glyph size={15} />
      <span className={classes.name}>{name}</span>
      {children}
      <ProblemMark count={problems} />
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

/** Up to here, a glance finds a flow. */
const FEW_FLOWS = 20;

const FlowEntry = memo(function FlowEntry({ flow, current }: { flow: string; current: boolean }) {
  const { id } = useBot();
  const roles = useDraft(useShallow((state) => rolesOf(state.files.settings, flow)));
  return (
    <Entry icon={IconRoute} name={flow} file={flowFile(flow)} href={paths.flow(id, flow)} current={current}>
      {roles.map((role) => (
        <Badge key={role} size="xs" fz={10} color="gray" flex="none">
          {t(`flows.roles.${role}`)}
        </Badge>
      ))}
    </Entry>
  );
});

function Flows() {
  const { flow: current } = useSelection();
  const flows = useFlowNames();
  const [query, setQuery] = useState("");
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const isLong = flows.length > FEW_FLOWS;
  const words = isLong ? wordsOf(folded(query)) : [];
  const shown = flows.filter((flow) => words.every((word) => folded(flow).includes(word)));
  const label = t("paging.search", { title: t("flows.title") });
  return (
    <>
      {isLong && (
        <TextInput
          type="search"
          mb={4}
          aria-label={label}
          placeholder={label}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      )}
      <div ref={list} className={isLong ? classes.long : undefined}>
        {shown.map((flow) => (
          <FlowEntry key={flow} flow={flow} current={flow === current} />
        ))}
        {isLong && !shown.length && (
          <Text size="xs" c="dimmed" p="xs">
            {t("paging.nothing")}
          </Text>
        )}
      </div>
    </>
  );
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
