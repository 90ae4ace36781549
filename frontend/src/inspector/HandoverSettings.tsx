import { NumberInput, Textarea } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";
import { bindNumber, bindText } from "./bind";
import { NextSelect } from "./NextSelect";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function HandoverSettings(props: NodeProps<Schemas["HandoverNode"]>) {
  const { catalog } = useBot();
  const editing = useEditing(props);
  return (
    <Section>
      <Textarea
        label={t("response.text")}
        description={t("handover.node.textHint")}
        minRows={2}
        {...bindText(editing, "text")}
      />
      <NumberInput
        label={t("handover.node.minutes")}
        placeholder={String(catalog.defaults.timeout_minutes)}
        {...bindNumber(editing, "timeout_minutes", "decimal")}
      />
      <NextSelect
        label={t("exits.on_timeout")}
        none={t("handover.node.saySo")}
        from={props}
        of={editing}
        at="on_timeout"
      />
    </Section>
  );
}
