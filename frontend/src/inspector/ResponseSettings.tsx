import { Group, Input, SegmentedControl, Textarea, TextInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { t } from "i18next";
import type { ResponseNode, Schemas } from "../api/types";
import { kindOf, setWrittenByModel } from "../draft/nodes";
import { assign, nonEmpty } from "../draft/objects";
import { NoModelNotice } from "../model/ConnectLink";
import { IconButton } from "../ui/IconButton";
import { LlmSettings } from "./LlmSettings";
import { Section } from "./Section";
import { useEditing, type Editing, type NodeProps } from "./useEditing";

function Buttons({ node: { buttons = [] }, edit, errorAt }: Editing<ResponseNode>) {
  const replace = (list: typeof buttons) => edit((node) => assign(node, { buttons: nonEmpty(list) }));
  const change = (index: number, changes: Partial<Schemas["Button"]>) =>
    edit((node) => assign(node.buttons?.[index] ?? {}, changes), `button ${index}`);
  return (
    <Section
      title={t("response.buttons")}
      hint={t("response.buttonsHint")}
      add={{ label: t("response.addButton"), onClick: () => replace([...buttons, { title: "" }]) }}
    >
      {buttons.map((button, index) => {
        const name = t("response.button", { number: index + 1 });
        return (
          <Group key={index} gap={4} wrap="nowrap" align="flex-start" role="group" aria-label={name}>
            <TextInput
              flex={1}
              aria-label={t("response.buttonTitle")}
              placeholder={t("response.buttonTitle")}
              value={button.title}
              error={errorAt("buttons", index, "title")}
              onChange={(event) => change(index, { title: event.target.value })}
            />
            <TextInput
              flex={1}
              className="mono"
              aria-label={t("response.buttonPayload")}
              placeholder={button.title || t("response.buttonPayload")}
              value={button.payload ?? ""}
              onChange={(event) => change(index, { payload: event.target.value || undefined })}
            />
            <IconButton
              icon={IconX}
              label={t("common.remove", { name })}
              onClick={() => replace(buttons.toSpliced(index, 1))}
            />
          </Group>
        );
      })}
    </Section>
  );
}

export function ResponseSettings(props: NodeProps<ResponseNode>) {
  const editing = useEditing(props);
  const { node, edit, set, errorAt } = editing;
  const kind = kindOf(node);
  const key = kind === "llm" ? "prompt" : "text";
  const scriptError = errorAt("post_processing") ?? errorAt("post_processing", "script");
  return (
    <>
      <Section>
        <SegmentedControl
          fullWidth
          aria-label={t("response.writtenBy")}
          data={(["text", "llm"] as const).map((value) => ({ value, label: t(`kindsShort.${value}`) }))}
          value={kind}
          onChange={(chosen) => edit((target) => setWrittenByModel(target, chosen === "llm"))}
        />
        {kind === "llm" && <NoModelNotice>{t("response.noModel")}</NoModelNotice>}
        <Textarea
          label={t(`response.${key}`)}
          description={t(`response.${key}Hint`)}
          minRows={3}
          value={node[key] ?? ""}
          error={errorAt(key)}
          onChange={(event) => set({ [key]: event.target.value })}
        />
        {kind === "text" && scriptError && <Input.Error>{scriptError}</Input.Error>}
      </Section>
      {kind === "llm" && <LlmSettings {...props} />}
      <Buttons {...editing} />
    </>
  );
}
