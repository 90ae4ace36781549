import { Button, Select, SimpleGrid, Title } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import type { Flow } from "../api/types";
import { KindIcon } from "../canvas/KindIcon";
import { removeFlow, renameFlow } from "../draft/flows";
import { makeEntry, nodesOf } from "../draft/graph";
import { Notice } from "../ui/Notice";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { flowIdFault } from "../workspace/names";
import { IdInput } from "./IdInput";
import { rename } from "./renaming";
import { Section } from "./Section";
import { TriggerSettings } from "./TriggerSettings";
import { useFlowEditing } from "./useEditing";

/** Shown while no node is selected. */
export function FlowInspector({ flowId, flow }: { flowId: string; flow: Flow }) {
  const bot = useBot();
  const editing = useFlowEditing(flowId, flow);
  const problems = editing.problems.filter((problem) => problem.location?.[0] !== "trigger");
  const ids = nodesOf(flow).map((node) => node.id);

  const onRename = (id: string) =>
    rename(bot, { kind: "flow" }, flowId, id, () => bot.draft.edit((files) => renameFlow(files, flowId, id)));

  return (
    <Pane label={t("inspector.title")}>
      <PaneHeader>
        <KindIcon kind="start" />
        <Title order={2} size="h3" flex={1}>
          {t("flows.flow")}
        </Title>
      </PaneHeader>
      <PaneBody>
        <Section>
          <SimpleGrid cols={2} spacing="xs">
            <IdInput label={t("flows.id")} id={flowId} faultOf={(id) => flowIdFault(bot, id)} onRename={onRename} />
            <Select
              label={t("flows.entry")}
              data={[...new Set(ids)]}
              value={ids[0] ?? null}
              disabled={!ids.length}
              onChange={(id) => editing.edit((target) => makeEntry(target, id ?? ""))}
            />
          </SimpleGrid>
          {problems.map(({ message }) => (
            <Notice key={message} tone="error">
              {message}
            </Notice>
          ))}
        </Section>
        <TriggerSettings key={flowId} flowId={flowId} of={editing} />
        {/* Not in the header: a double click on "Delete node" would land on it there. */}
        <Section>
          <Button
            variant="default"
            mr="auto"
            leftSection={<IconTrash size={16} />}
            onClick={() => bot.draft.edit((files) => removeFlow(files, flowId))}
          >
            {t("flows.delete")}
          </Button>
        </Section>
      </PaneBody>
    </Pane>
  );
}
