import { Badge, Text } from "@mantine/core";
import { IconFileCode, IconFolder, IconPlus, IconRoute, type Icon } from "@tabler/icons-react";
import { t } from "i18next";
import { Fragment, useState, type PropsWithChildren } from "react";
import { Link } from "wouter";
import { useShallow } from "zustand/shallow";
import { paths } from "../app/paths";
import { flowFile, scriptFile } from "../draft/files";
import { rolesOf } from "../draft/flows";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft, useProblems } from "./context";
import { NewFlowDialog, NewScriptDialog } from "./NewFileDialogs";
import { ProblemMark } from "./Problems";
import classes from "./Sidebar.module.css";
import { useSelection } from "./useSelection";

interface EntryProps {
  icon: Icon;
  name: string;
  file: string;
  href: string;
  current: boolean;
  nested?: boolean;
}

function Entry({ icon: Glyph, name, file, href, current, nested, children }: PropsWithChildren<EntryProps>) {
  const problems = useProblems().filter((problem) => problem.file === file);
  return (
    <Link
      href={href}
      className={classes.entry}
      title={file}
      data-nested={nested || undefined}
      aria-current={current ? "page" : undefined}
    >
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
  return (
    <nav aria-label={title}>
      <div className={classes.heading}>
        <h2>{title}</h2>
        <IconButton icon={IconPlus} label={addLabel} size="sm" onClick={onAdd} />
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

const folderOf = (script = "") => script.slice(0, script.lastIndexOf("/") + 1);
const byFolder = (a: string, b: string) => folderOf(a).localeCompare(folderOf(b)) || a.localeCompare(b);

function Scripts() {
  const { id } = useBot();
  const selection = useSelection();
  const scripts = useDraft(useShallow((state) => Object.keys(state.files.scripts).sort(byFolder)));
  if (!scripts.length) {
    return (
      <Text size="xs" c="dimmed" px="xs">
        {t("scripts.none")}
      </Text>
    );
  }
  return scripts.map((script, index) => {
    const folder = folderOf(script);
    return (
      <Fragment key={script}>
        {folder !== folderOf(scripts[index - 1]) && (
          <div className={classes.folder}>
            <IconFolder size={15} />
            <span className={classes.name}>{folder.slice(0, -1)}</span>
          </div>
        )}
        <Entry
          icon={IconFileCode}
          name={script.slice(folder.length)}
          file={scriptFile(script)}
          href={paths.script(id, script)}
          current={script === selection.script}
          nested={!!folder}
        />
      </Fragment>
    );
  });
}

export function Sidebar() {
  const [adding, setAdding] = useState<"flow" | "script">();
  const close = () => setAdding(undefined);
  return (
    <div className={classes.sidebar}>
      <Shelf title={t("flows.title")} addLabel={t("flows.add")} onAdd={() => setAdding("flow")}>
        <Flows />
      </Shelf>
      <Shelf title={t("scripts.title")} addLabel={t("scripts.add")} onAdd={() => setAdding("script")}>
        <Scripts />
      </Shelf>
      {adding === "flow" && <NewFlowDialog onClose={close} />}
      {adding === "script" && <NewScriptDialog onClose={close} />}
    </div>
  );
}
