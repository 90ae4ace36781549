import type { ReactNode } from "react";
import type { Flow, FlowNode } from "../api/types";
import { flowFile } from "../draft/files";
import { findNode } from "../draft/graph";
import { assign, own } from "../draft/objects";
import { hasProblemUnder, problemAt, type Location } from "../draft/problems";
import { scriptCreator, type CreateScript } from "../draft/scripts";
import { Prose } from "../ui/Prose";
import { useBot, useProblems } from "../workspace/context";

/** What each part of the inspector gets: the node, the way to change it, and its problems. */
export interface Editing<Node extends FlowNode> {
  flow: Flow;
  node: Node;
  /** Changes the node in place. Edits that name the same `typingIn` are undone together. */
  edit: (recipe: (node: Node, createScript: CreateScript) => unknown, typingIn?: string) => void;
  set: (changes: Partial<Node>) => void;
  errorAt: (...location: Location) => ReactNode;
  hasErrorUnder: (...location: Location) => boolean;
}

export interface NodeProps<Node extends FlowNode = FlowNode> {
  flowId: string;
  flow: Flow;
  node: Node;
}

export function useEditing<Node extends FlowNode>({ flowId, flow, node }: NodeProps<Node>): Editing<Node> {
  const { draft, catalog } = useBot();
  const problems = useProblems().filter((problem) => problem.file === flowFile(flowId) && problem.node === node.id);

  const edit: Editing<Node>["edit"] = (recipe, typingIn) =>
    draft.edit(
      (files) => {
        const target = findNode(own(files.flows, flowId) ?? {}, node.id);
        if (target?.type === node.type) recipe(target as Node, scriptCreator(files, catalog, flowId));
      },
      typingIn && `${flowId}/${node.id}/${typingIn}`,
    );

  return {
    flow,
    node,
    edit,
    set: (changes) => edit((target) => assign(target, changes), Object.keys(changes).join()),
    errorAt(...location) {
      const problem = problemAt(problems, location);
      return problem && <Prose>{problem.message}</Prose>;
    },
    hasErrorUnder: (...location) => hasProblemUnder(problems, location),
  };
}
