import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { modelQuery } from "../api/queries";
import type { Problem } from "../api/types";
import { flowFile } from "../draft/files";
import { nodesOf } from "../draft/graph";
import { kindOf } from "../draft/nodes";
import { lacksFolder, useKnowledge } from "../knowledge/queries";
import { useDraft } from "../workspace/context";

/** Nodes that name what is not there. That stops no deployment, and tests with a recorded model do not notice. */
export function useWarnings(): Problem[] {
  const flows = useDraft((state) => state.files.flows);
  const connections = useQuery(modelQuery).data?.connections;
  const files = useKnowledge().data?.files;
  const warnings: Problem[] = [];
  for (const [flow, content] of Object.entries(flows)) {
    for (const node of nodesOf(content)) {
      const warn = (message: string, ...location: string[]) =>
        warnings.push({ file: flowFile(flow), node: node.id, location, message });
      const name = "llm" in node && kindOf(node) !== "text" ? node.llm?.connection : undefined;
      if (name && connections?.every((connection) => connection.name !== name)) {
        warn(t("model.node.missing", { name }), "llm", "connection");
      }
      if (node.type !== "knowledge" || !files) continue;
      if (!files.length) warn(t("knowledge.node.noFiles"));
      else if (lacksFolder(files, node.folder)) warn(t("knowledge.node.noFolder"), "folder");
    }
  }
  return warnings;
}
