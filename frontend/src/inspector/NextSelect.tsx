import { Select } from "@mantine/core";
import { t } from "i18next";
import { nodesOf } from "../draft/graph";
import { bindName, type KeyOf } from "./bind";
import type { Editing } from "./editing";
import type { NodeProps } from "./useEditing";

interface Props<Part> {
  label: string;
  from: NodeProps;
  of: Editing<Part>;
  at: KeyOf<Part, string>;
  /** What happens without a target. */
  none?: string;
}

export function NextSelect<Part>({ label, from: { flow, node }, of, at, none = t("inspector.end") }: Props<Part>) {
  const others = nodesOf(flow).flatMap(({ id }) => (id === node.id ? [] : [id]));
  return <Select label={label} {...bindName(of, at, others, { none })} />;
}
