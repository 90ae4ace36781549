/** The nodes that only say where the conversation goes on. */
import { Select, SimpleGrid, Text } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { goesOn } from "../draft/exits";
import { formsOf } from "../draft/graph";
import { firstFieldOf } from "../draft/nodes";
import { fieldNames } from "../draft/references";
import { FlowLink } from "../workspace/FlowLink";
import { bindName, optionsOf } from "./bind";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";
import { useFlowNames } from "./useNames";

export function ToFlowSettings(props: NodeProps<Schemas["CallNode" | "JumpNode"]>) {
  const { type, flow } = props.node;
  const flows = useFlowNames();
  return (
    <Section>
      <Select
        label={t("flows.flow")}
        placeholder={t("control.chooseFlow")}
        description={t(`control.${type}Hint`)}
        {...bindName(useEditing(props), "flow", flows)}
      />
      {flows.includes(flow) && (
        <Text size="xs">
          <FlowLink flow={flow}>{t("control.open", { flow })}</FlowLink>
        </Text>
      )}
    </Section>
  );
}

export function ReaskSettings(props: NodeProps<Schemas["ReaskNode"]>) {
  const editing = useEditing(props);
  const forms = formsOf(props.flow);
  const withId = (id: string | null) => forms.filter((form) => form.id === id);
  return (
    <Section>
      <SimpleGrid cols={2} spacing="xs">
        <Select
          label={t("control.form")}
          {...bindName(
            editing,
            "form",
            forms.map(({ id }) => id),
          )}
          onChange={(id) => editing.set(firstFieldOf(withId(id)[0]))}
        />
        <Select label={t("control.field")} {...bindName(editing, "field", fieldNames(withId(props.node.form)))} />
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        {t(forms.length ? "control.reaskHint" : "control.noForm")}
      </Text>
    </Section>
  );
}

export function BuiltinSettings(props: NodeProps<Schemas["BuiltinNode"]>) {
  const { value: node, edit } = useEditing(props);
  return (
    <Section>
      <Select
        label={t("control.do")}
        description={t(`builtinHints.${node.do}`)}
        data={optionsOf<typeof node.do>(t("builtins", { returnObjects: true }))}
        value={node.do}
        onChange={(chosen) =>
          edit((target) => {
            target.do = chosen ?? node.do;
            if (!goesOn(target)) delete target.next;
          })
        }
      />
    </Section>
  );
}
