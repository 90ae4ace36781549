import { Button, Center, EmptyState, Group, Notification } from "@mantine/core";
import { IconFlask } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { Panel } from "react-resizable-panels";
import { Link, useParams } from "wouter";
import { navigate } from "wouter/use-browser-location";
import type { TestDocument } from "../api/types";
import { decodeReserved, paths } from "../app/paths";
import { assign, own } from "../draft/objects";
import { EditableBy } from "../team/Restricted";
import { Divider, Split } from "../ui/Pane";
import { useBot, useDraft } from "../workspace/context";
import { titleOf } from "./names";
import { Overview } from "./Overview";
import { NewTestDialog } from "./TestDialogs";
import { TestList } from "./TestList";
import classes from "./tests.module.css";
import { TestView } from "./TestView";

function NoTests({ onAdd }: { onAdd: () => void }) {
  return (
    <Center h="100%" p="lg" bg="var(--sunken)">
      <EmptyState icon={<IconFlask />} title={t("tests.empty.title")} description={t("tests.empty.lead")}>
        <EditableBy>
          <Group gap="xs" justify="center" mt="xs">
            <Button variant="default" onClick={onAdd}>
              {t("tests.empty.write")}
            </Button>
            <Button component={Link} href={paths.bot(useBot().id)}>
              {t("tests.empty.chat")}
            </Button>
          </Group>
        </EditableBy>
      </EmptyState>
    </Center>
  );
}

interface Deleted {
  file: string;
  test: TestDocument;
}

function DeletedNote({ file, test, onClose }: Deleted & { onClose: () => void }) {
  const { id, draft } = useBot();
  function restore() {
    draft.edit((files) => (files.tests[file] = test));
    navigate(paths.tests(id, file));
    onClose();
  }
  return (
    <Notification
      className={classes.deleted}
      withBorder
      color="gray"
      role="status"
      closeButtonProps={{ "aria-label": t("common.close") }}
      onClose={onClose}
    >
      <Group gap="xs" wrap="nowrap">
        {t("tests.deleted", { name: titleOf(file, test) })}
        <Button variant="subtle" size="compact-xs" flex="none" autoFocus onClick={restore}>
          {t("tests.restore")}
        </Button>
      </Group>
    </Notification>
  );
}

export default function TestsPage() {
  const { id, draft } = useBot();
  const tests = useDraft((state) => state.files.tests);
  const file = decodeReserved(useParams()["*"] ?? "");
  const test = own(tests, file);
  const [adding, setAdding] = useState(false);
  const [deleted, setDeleted] = useState<Deleted>();

  function remove() {
    draft.edit((files) => assign(files.tests, { [file]: undefined }));
    setDeleted(test && { file, test });
    navigate(paths.tests(id));
  }

  return (
    <>
      {Object.keys(tests).length ? (
        <Split id="tests">
          <Panel id="list" defaultSize={260} minSize={180} maxSize={440} groupResizeBehavior="preserve-pixel-size">
            <TestList selected={test && file} onAdd={() => setAdding(true)} />
          </Panel>
          <Divider label={t("tests.resizeList")} />
          <Panel id="selected" minSize={660}>
            <EditableBy>
              {test ? <TestView key={file} file={file} test={test} onDelete={remove} /> : <Overview />}
            </EditableBy>
          </Panel>
        </Split>
      ) : (
        <NoTests onAdd={() => setAdding(true)} />
      )}
      {adding && <NewTestDialog onClose={() => setAdding(false)} />}
      {deleted && !test && !own(tests, deleted.file) && (
        <DeletedNote {...deleted} onClose={() => setDeleted(undefined)} />
      )}
    </>
  );
}
