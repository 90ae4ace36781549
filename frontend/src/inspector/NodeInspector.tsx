import { SimpleGrid, Title } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { KindIcon } from "../canvas/KindIcon";
import { useFlowEdits } from "../canvas/useFlowEdits";
import { findNode, renameNode } from "../draft/graph";
import { kindOf } from "../draft/nodes";
import { own } from "../draft/objects";
import { IconButton } from "../ui/IconButton";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { ActionSettings } from "./ActionSettings";
import { ConditionSettings } from "./ConditionSettings";
import { FormSettings } from "./FormSettings";
import { IdInput } from "./IdInput";
import { NextSelect } from "./NextSelect";
import { ResponseSettings } from "./ResponseSettings";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

function TypeSettings({ node, ...place }: NodeProps) {
  switch (node.type) {
    case "response":
      return <ResponseSettings node={node} {...place} />;
    case "form":
      return <FormSettings node={node} {...place} />;
    case "action":
      return <ActionSettings node={node} {...place} />;
    case "condition":
      return <ConditionSettings node={node} {...place} />;
  }
}

export function NodeInspector(props: NodeProps) {
  const { flowId, flow, node } = props;
  const { draft } = useBot();
  const edits = useFlowEdits(flowId);
  const { set, errorAt } = useEditing(props);
  const kind = kindOf(node);

  function idFault(id: string) {
    if (!id) return t("inspector.idEmpty");
    return findNode(flow, id) && t("common.nameTaken");
  }

  function rename(id: string) {
    draft.edit((files) => renameNode(own(files.flows, flowId) ?? {}, node.id, id));
    edits.open(id);
  }

  return (
    <Pane label={t("inspector.title")}>
      <PaneHeader>
        <KindIcon kind={kind} />
        <Title order={2} size="h3" flex={1}>
          {t(`kinds.${kind}`)}
        </Title>
        <IconButton icon={IconTrash} label={t("inspector.delete")} onClick={() => edits.remove(node.id)} />
      </PaneHeader>
      <PaneBody>
        <Section>
          <SimpleGrid cols={2} spacing="xs">
            <IdInput label={t("inspector.id")} id={node.id} faultOf={idFault} onRename={rename} />
            <NextSelect
              label={t(node.type === "condition" ? "condition.otherwise" : "inspector.next")}
              flow={flow}
              from={node.id}
              value={node.next}
              error={errorAt("next")}
              onChange={(next) => set({ next })}
            />
          </SimpleGrid>
        </Section>
        <TypeSettings {...props} />
      </PaneBody>
    </Pane>
  );
}
