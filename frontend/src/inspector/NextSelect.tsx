import { Select } from "@mantine/core";
import { t } from "i18next";
import type { ReactNode } from "react";
import type { Flow } from "../api/types";
import { nodesOf } from "../draft/graph";

interface Props {
  label: string;
  flow: Flow;
  from: string;
  value: string | null | undefined;
  error: ReactNode;
  onChange: (next: string | undefined) => void;
}

const END = "";

export function NextSelect({ label, flow, from, value, error, onChange }: Props) {
  const others = nodesOf(flow).flatMap(({ id }) => (id === from ? [] : [id]));
  const targets = new Set([END, ...others, value ?? END]);
  return (
    <Select
      label={label}
      data={[...targets].map((id) => ({ value: id, label: id || t("inspector.end") }))}
      searchable={targets.size > 12}
      value={value ?? END}
      error={error}
      onChange={(id) => onChange(id || undefined)}
    />
  );
}
