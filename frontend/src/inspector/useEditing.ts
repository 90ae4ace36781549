import { useShallow } from "zustand/shallow";
import type { Flow, FlowNode, Settings } from "../api/types";
import { flowFile, SETTINGS_FILE } from "../draft/files";
import { findNode } from "../draft/graph";
import { own } from "../draft/objects";
import { scriptCreator } from "../draft/scripts";
import { useBot, useDraft, useProblems } from "../workspace/context";
import { editingOf, type Editing } from "./editing";

export interface NodeProps<Node extends FlowNode = FlowNode> {
  flowId: string;
  flow: Flow;
  node: Node;
}

const SLOT_SCRIPTS_FOLDER = "slots";

/** With `isWanted`, it holds only those keys, and a change to another does not draw its user again. */
export function useSettingsEditing(isWanted: (key: string) => boolean = () => true) {
  const { draft, catalog } = useBot();
  const settings = useDraft(
    useShallow(
      ({ files }) => Object.fromEntries(Object.entries(files.settings).filter(([key]) => isWanted(key))) as Settings,
    ),
  );
  const problems = useProblems().filter((problem) => problem.file === SETTINGS_FILE);
  return editingOf(settings, problems, (recipe, typingIn) =>
    draft.edit(
      (files) => recipe(files.settings, scriptCreator(files, catalog, SLOT_SCRIPTS_FOLDER), files),
      typingIn && `${SETTINGS_FILE}/${typingIn}`,
    ),
  );
}

/** With `node`, its problems are that node's; without, the flow's own. */
export function useFlowEditing(flowId: string, flow: Flow, node?: string) {
  const { draft, catalog } = useBot();
  const problems = useProblems().filter(
    (problem) => problem.file === flowFile(flowId) && (problem.node ?? undefined) === node,
  );
  return editingOf(flow, problems, (recipe, typingIn) =>
    draft.edit(
      (files) => recipe(own(files.flows, flowId) ?? {}, scriptCreator(files, catalog, flowId), files),
      typingIn && `${flowId}/${typingIn}`,
    ),
  );
}

export function useEditing<Node extends FlowNode>({ flowId, flow, node }: NodeProps<Node>): Editing<Node> {
  const { problems, edit } = useFlowEditing(flowId, flow, node.id);
  return editingOf(node, problems, (recipe, typingIn) =>
    edit(
      (edited, create, files) => {
        const target = findNode(edited, node.id);
        if (target?.type === node.type)
          recipe(target as Node, (kind, ...owner) => create(kind, node.id, ...owner), files);
      },
      typingIn && `${node.id}/${typingIn}`,
    ),
  );
}
