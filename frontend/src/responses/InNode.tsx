import { flowFile } from "../draft/files";
import { within } from "../inspector/editing";
import { Section } from "../inspector/Section";
import { useSettingsEditing, type NodeProps } from "../inspector/useEditing";
import type { ResponseNode } from "../api/types";
import { UsedBy } from "./UsedBy";
import { Variations } from "./Variations";

/** The named response of a node, edited in that node's inspector. */
export default function InNode({ flowId, node }: NodeProps<ResponseNode>) {
  const settings = useSettingsEditing();
  const { responses = [] } = settings.value;
  const index = responses.findIndex(({ name }) => name === node.response);
  const response = responses[index];
  return (
    response && (
      <Section key={response.name}>
        <UsedBy response={response.name} besides={{ file: flowFile(flowId), node: node.id }} />
        <Variations of={within(settings, ["responses", index], response)} level="inner" />
      </Section>
    )
  );
}
