import { ActionIcon, Badge, Button, Menu, Title } from "@mantine/core";
import { useDocumentTitle, useHotkeys } from "@mantine/hooks";
import { IconCopy, IconDots, IconPencil, IconPlayerPlay, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState } from "react";
import { Panel } from "react-resizable-panels";
import { navigate } from "wouter/use-browser-location";
import type { TestDocument } from "../api/types";
import { paths } from "../app/paths";
import { useMay } from "../team/roles";
import { Divider, Pane, PaneHeader, Split } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { Conversation } from "./conversation/Conversation";
import { SetupInspector } from "./inspector/SetupInspector";
import { StepInspector } from "./inspector/StepInspector";
import { addTest, titleOf } from "./names";
import { RunError } from "./RunError";
import { runsOf, useRuns } from "./runs";
import { TestState } from "./StateIcon";
import { resultsOf } from "./steps";
import { RenameDialog } from "./TestDialogs";
import classes from "./tests.module.css";
import { Unreadable } from "./Unreadable";
import { useTestEditing } from "./useTestEditing";

interface Props {
  file: string;
  test: TestDocument;
  onDelete: () => void;
}

function Header({ file, test, onDelete, onRun }: Props & { onRun: () => void }) {
  const { id, draft } = useBot();
  const stale = useRuns((state) => state.outcomes.get(file)?.stale && !state.running.includes(file));
  const [renaming, setRenaming] = useState(false);
  const title = titleOf(file, test);
  useDocumentTitle(t("common.windowTitle", { title }));
  const duplicate = () => navigate(paths.tests(id, addTest(draft, t("tests.copyOf", { name: title }), test)));
  return (
    <PaneHeader>
      <TestState test={file} />
      <Title order={1} fz="sm" className={classes.title} title={title}>
        {title}
      </Title>
      {stale && (
        <Badge color="gray" flex="none">
          {t("tests.stale")}
        </Badge>
      )}
      <Button
        variant="default"
        size="compact-xs"
        h={26}
        px="xs"
        flex="none"
        leftSection={<IconPlayerPlay size={14} />}
        onClick={onRun}
      >
        {t("tests.run")}
      </Button>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon c="dimmed" aria-label={t("tests.actions")}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={() => setRenaming(true)}>
            {t("tests.rename")}
          </Menu.Item>
          <Menu.Item leftSection={<IconCopy size={15} />} onClick={duplicate}>
            {t("tests.duplicate")}
          </Menu.Item>
          <Menu.Item leftSection={<IconTrash size={15} />} onClick={onDelete}>
            {t("tests.delete")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {renaming && <RenameDialog file={file} test={test} onClose={() => setRenaming(false)} />}
    </PaneHeader>
  );
}

export function TestView({ file, test, onDelete }: Props) {
  const bot = useBot();
  const editing = useTestEditing(file, test);
  const outcome = useRuns((state) => state.outcomes.get(file));
  const [selected, select] = useState<number>();
  const inspector = useRef<HTMLDivElement>(null);
  const steps = test.steps ?? [];
  const results = resultsOf(steps, file, outcome);
  const step = selected === undefined ? undefined : steps[selected];
  const mayRun = useMay("author");
  const run = () => mayRun && void runsOf(bot).run([file]);
  useHotkeys([["mod+Enter", run]], []);

  const header = (
    <>
      <Header file={file} test={test} onDelete={onDelete} onRun={run} />
      <RunError m="sm" mb={0} />
    </>
  );
  if (typeof test.unreadable === "string") {
    return (
      <Pane label={titleOf(file, test)}>
        {header}
        <Unreadable file={file} of={editing} />
      </Pane>
    );
  }
  return (
    <Split id="test">
      <Panel id="conversation" minSize={360}>
        <Pane label={titleOf(file, test)}>
          {header}
          <Conversation
            test={editing}
            outcome={outcome}
            results={results}
            selected={selected}
            onSelect={select}
            onRun={run}
            onDetails={() => inspector.current?.querySelector("input")?.focus()}
          />
        </Pane>
      </Panel>
      <Divider label={t("workspace.resizeInspector")} />
      <Panel
        id="inspector"
        elementRef={inspector}
        defaultSize={380}
        minSize={300}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Pane label={t("inspector.title")}>
          {step && selected !== undefined ? (
            <StepInspector test={editing} step={step} index={selected} result={results[selected]} onSelect={select} />
          ) : (
            <SetupInspector of={editing} />
          )}
        </Pane>
      </Panel>
    </Split>
  );
}
