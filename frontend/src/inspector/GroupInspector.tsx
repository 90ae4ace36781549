import { Group, NavLink, Text, Title } from "@mantine/core";
import { t } from "i18next";
import type { Flow } from "../api/types";
import { KindIcon } from "../canvas/KindIcon";
import { useFlowEdits } from "../canvas/useFlowEdits";
import { nodesOf } from "../draft/graph";
import { kindOf } from "../draft/nodes";
import { problemsOfNode } from "../draft/problems";
import { CommandButton } from "../palette/CommandButton";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useProblems } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import { Section } from "./Section";

const MAX_LISTED = 30;

/** Shown while several nodes are selected. */
export function GroupInspector({ flowId, flow, ids }: { flowId: string; flow: Flow; ids: string[] }) {
  const edits = useFlowEdits(flowId);
  const problems = useProblems();
  const chosen = new Set(ids);
  const nodes = nodesOf(flow).filter(({ id }) => chosen.has(id));
  return (
    <Pane label={t("inspector.title")}>
      <PaneHeader>
        <Title order={2} size="h3" flex={1}>
          {t("canvas.selected", { count: nodes.length })}
        </Title>
        <Group gap={0} wrap="nowrap">
          {(["copy", "cut", "duplicate", "remove"] as const).map((id) => (
            <CommandButton key={id} id={id} />
          ))}
        </Group>
      </PaneHeader>
      <PaneBody>
        <Section>
          <Text size="xs" c="dimmed">
            {t("canvas.groupHint")}
          </Text>
          <Group gap="xs">
            {(["tidySelected", "alignLeft", "alignTop"] as const).map((id) => (
              <CommandButton key={id} id={id} named />
            ))}
          </Group>
        </Section>
        <Section>
          <div>
            {nodes.slice(0, MAX_LISTED).map((node, index) => (
              <NavLink
                key={index}
                component="button"
                px={6}
                py={5}
                bdrs="sm"
                noWrap
                label={node.id}
                leftSection={<KindIcon kind={kindOf(node)} />}
                rightSection={<ProblemMark count={problemsOfNode(problems, flowId, node).length} />}
                onClick={() => edits.select([node.id])}
              />
            ))}
          </div>
          {nodes.length > MAX_LISTED && (
            <Text size="xs" c="dimmed">
              {t("canvas.moreFields", { count: nodes.length - MAX_LISTED })}
            </Text>
          )}
        </Section>
      </PaneBody>
    </Pane>
  );
}
