import { Checkbox, Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { bindFlag, bindName, bindText } from "./bind";
import { ListEditor } from "./ListEditor";
import { NextSelect } from "./NextSelect";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";
import { useIntentNames } from "./useNames";

export function WaitSettings(props: NodeProps<Schemas["WaitNode"]>) {
  const editing = useEditing(props);
  const intents = useIntentNames();
  return (
    <>
      <Section>
        <Textarea
          label={t("response.text")}
          placeholder={t("wait.textHint")}
          minRows={2}
          {...bindText(editing, "text")}
        />
        <TextInput
          className="mono"
          label={t("wait.slot")}
          placeholder={t("wait.slotHint")}
          {...bindText(editing, "slot")}
        />
        <Checkbox
          label={t("wait.optional")}
          description={t("wait.optionalHint")}
          {...bindFlag(editing, "optional")}
          onChange={({ target }) =>
            editing.set(target.checked ? { optional: true, next: undefined } : { optional: undefined })
          }
        />
      </Section>
      <ListEditor of={editing} list="options" words="options" look="boxes" newItem={() => ({})}>
        {(option) => (
          <>
            <SimpleGrid cols={2} spacing="xs">
              <TextInput label={t("wait.title")} {...bindText(option, "title")} />
              <Select label={t("wait.intent")} {...bindName(option, "intent", intents, { none: t("common.none") })} />
            </SimpleGrid>
            <NextSelect label={t("condition.then")} from={props} of={option} at="next" />
          </>
        )}
      </ListEditor>
    </>
  );
}
