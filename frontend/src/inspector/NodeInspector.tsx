import { SimpleGrid, Title } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import type { FlowNode } from "../api/types";
import { KindIcon } from "../canvas/KindIcon";
import { useFlowEdits } from "../canvas/useFlowEdits";
import { findExit } from "../draft/exits";
import { findNode, renameNode } from "../draft/graph";
import { kindOf } from "../draft/nodes";
import { own } from "../draft/objects";
import { followForm } from "../draft/references";
import { CommandButton } from "../palette/CommandButton";
import { IconButton } from "../ui/IconButton";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { ActionSettings, ServerActionSettings } from "./ActionSettings";
import { ConditionSettings } from "./ConditionSettings";
import { BuiltinSettings, ReaskSettings, ToFlowSettings } from "./ControlSettings";
import { FormSettings } from "./FormSettings";
import { HandoverSettings } from "./HandoverSettings";
import { HttpSettings } from "./HttpSettings";
import { IdInput } from "./IdInput";
import { KnowledgeSettings } from "./KnowledgeSettings";
import { NextSelect } from "./NextSelect";
import { rename } from "./renaming";
import { ResponseSettings } from "./ResponseSettings";
import { Section } from "./Section";
import { markAt } from "./seeking";
import { SetSettings } from "./SetSettings";
import { useEditing, type NodeProps } from "./useEditing";
import { WaitSettings } from "./WaitSettings";

function TypeSettings({ node, ...place }: NodeProps) {
  switch (node.type) {
    case "response":
      return <ResponseSettings node={node} {...place} />;
    case "knowledge":
      return <KnowledgeSettings node={node} {...place} />;
    case "form":
      return <FormSettings node={node} {...place} />;
    case "action":
      return <ActionSettings node={node} {...place} />;
    case "server_action":
      return <ServerActionSettings node={node} {...place} />;
    case "condition":
      return <ConditionSettings node={node} {...place} />;
    case "set":
      return <SetSettings node={node} {...place} />;
    case "wait":
      return <WaitSettings node={node} {...place} />;
    case "handover":
      return <HandoverSettings node={node} {...place} />;
    case "http":
      return <HttpSettings node={node} {...place} />;
    case "call":
    case "jump":
      return <ToFlowSettings node={node} {...place} />;
    case "reask":
      return <ReaskSettings node={node} {...place} />;
    case "builtin":
      return <BuiltinSettings node={node} {...place} />;
  }
}

function nextWording(node: FlowNode) {
  if (node.type === "handover") return { label: t("handover.node.handedBack") };
  if (node.type !== "wait") return { label: t(node.type === "condition" ? "condition.otherwise" : "exits.next") };
  return { label: t("wait.otherwise"), none: node.options?.length ? t("wait.askAgain") : undefined };
}

export function NodeInspector(props: NodeProps) {
  const { flowId, flow, node } = props;
  const bot = useBot();
  const edits = useFlowEdits(flowId);
  const editing = useEditing(props);
  const kind = kindOf(node);

  function idFault(id: string) {
    // A browser would read these as steps of the URL's path.
    if (["", ".", ".."].includes(id)) return t("inspector.idEmpty");
    return findNode(flow, id) && t("common.nameTaken");
  }

  const onRename = (id: string) =>
    rename(bot, { kind: "node", flow: flowId }, node.id, id, () =>
      bot.draft.edit((files) => {
        renameNode(own(files.flows, flowId) ?? {}, node.id, id);
        if (node.type === "form") followForm(files, flowId, node.id, id);
      }),
    );

  return (
    <Pane label={t("inspector.title")}>
      <PaneHeader>
        <KindIcon kind={kind} />
        <Title order={2} size="h3" flex={1}>
          {t(`kinds.${kind}`)}
        </Title>
        <CommandButton id="startChat" />
        <IconButton icon={IconTrash} label={t("inspector.delete")} onClick={() => edits.remove([node.id])} />
      </PaneHeader>
      <PaneBody>
        <Section>
          <SimpleGrid cols={2} spacing="xs">
            <IdInput
              label={t("inspector.id")}
              id={node.id}
              faultOf={idFault}
              onRename={onRename}
              error={editing.errorAt("id")}
              {...markAt(["id"])}
            />
            {findExit(node, "next") && <NextSelect {...nextWording(node)} from={props} of={editing} at="next" />}
          </SimpleGrid>
        </Section>
        <TypeSettings {...props} />
      </PaneBody>
    </Pane>
  );
}
