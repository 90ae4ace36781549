import { Button, CloseButton, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconFileCode, IconFlask, IconPencil, IconTemplate, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState } from "react";
import { Panel } from "react-resizable-panels";
import { scriptFile } from "../draft/files";
import { AGENT_FOLDER } from "../draft/scripts";
import { EditableBy } from "../team/Restricted";
import { useMay } from "../team/roles";
import { ShowLine } from "../trials/Report";
import { TrialPanel, type TrialHandle } from "../trials/TrialPanel";
import { IconButton } from "../ui/IconButton";
import { Divider, Pane, PaneBody, PaneHeader, Split } from "../ui/Pane";
import { HistoryButton } from "../versions/HistoryButton";
import { AgentSwitch } from "./AgentToggle";
import { ScriptDialog, type ScriptTask } from "./ScriptDialog";
import { ScriptEditor } from "./ScriptEditor";
import classes from "./scripts.module.css";
import { UserList, useUsers } from "./UsedBy";
import { useTrialOpen } from "./useTrialOpen";

interface Props {
  script: string;
  line?: number;
  /** Given in a dialog, which is wide enough for the code and its trial to stand side by side. */
  onClose?: () => void;
}

const ELSEWHERE = "input, textarea, [role=dialog]";

/** A script with all its tools, as its page and the inspector's full-size view show it. */
export default function Workbench({ script, line, onClose }: Props) {
  const users = useUsers(script);
  const [task, setTask] = useState<ScriptTask>();
  const mayEdit = useMay("author");
  const [wantsTrial, setTrying] = useTrialOpen();
  const trying = wantsTrial && mayEdit;
  const [jump, setJump] = useState({ from: line, to: line, count: 0 });
  if (jump.from !== line) setJump({ ...jump, from: line, to: line });
  const body = useRef<HTMLDivElement>(null);
  const trial = useRef<TrialHandle>(null);

  // Before Monaco, which would add a line.
  useWindowEvent(
    "keydown",
    (event) => {
      const target = event.target as HTMLElement;
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing || task) return;
      if (!body.current?.contains(target) && target.closest(ELSEWHERE)) return;
      event.preventDefault();
      event.stopPropagation();
      setTrying(true);
      trial.current?.run();
    },
    { capture: true },
  );

  const ask = (to: ScriptTask["to"]) => () => setTask({ to, path: script });
  const showLine = (to: number) => setJump({ from: line, to, count: jump.count + 1 });
  const isAgent = script.startsWith(AGENT_FOLDER) || users.uses.some((use) => use.kind === "agent");
  const orientation = onClose ? "horizontal" : "vertical";
  return (
    <div ref={body} className={classes.workbench}>
      <Pane label={t("scripts.script")}>
        <PaneHeader>
          <IconFileCode size={16} />
          <Title order={onClose ? 2 : 1} size="h3" className={classes.path} title={script}>
            {script}
          </Title>
          <EditableBy>
            <IconButton icon={IconPencil} label={t("scripts.rename")} mr="auto" onClick={ask("rename")} />
            <Button
              className={classes.tool}
              variant="subtle"
              color="gray"
              leftSection={<IconTemplate size={16} />}
              onClick={ask("replace")}
            >
              {t("scripts.gallery.title")}
            </Button>
            <Button
              className={classes.tool}
              variant={trying ? "light" : "subtle"}
              color="gray"
              leftSection={<IconFlask size={16} />}
              aria-pressed={trying}
              onClick={() => setTrying(!trying)}
            >
              {t("trials.title")}
            </Button>
          </EditableBy>
          {!onClose && <HistoryButton file={scriptFile(script)} />}
          <EditableBy>
            <IconButton icon={IconTrash} label={t("scripts.delete")} onClick={ask("delete")} />
          </EditableBy>
          {onClose && <CloseButton aria-label={t("common.close")} onClick={onClose} />}
        </PaneHeader>
        <div className={classes.usedBy}>
          <span>{t(users.count ? "scripts.usedBy" : "scripts.unused")}</span>
          {users.count > 0 && <UserList {...users} onLeave={onClose} />}
          <EditableBy>{isAgent && <AgentSwitch script={script} />}</EditableBy>
        </div>
        <PaneBody>
          <Split
            id={`script-${orientation}`}
            orientation={orientation}
            panelIds={trying ? ["code", "trial"] : ["code"]}
          >
            <Panel id="code" minSize={onClose ? 320 : 96}>
              <ScriptEditor key={jump.count} script={script} line={jump.to} autoFocus={!!onClose} />
            </Panel>
            {trying && (
              <>
                <Divider label={t("trials.resize")} />
                <Panel id="trial" defaultSize={onClose ? "47%" : "55%"} minSize={onClose ? 380 : 120}>
                  <ShowLine value={{ script, showLine }}>
                    <TrialPanel key={script} ref={trial} script={script} />
                  </ShowLine>
                </Panel>
              </>
            )}
          </Split>
        </PaneBody>
      </Pane>
      <ScriptDialog task={task} onClose={() => setTask(undefined)} />
    </div>
  );
}
