import { Input, SegmentedControl, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { ResponseNode } from "../api/types";
import { kindOf, setWrittenByModel } from "../draft/nodes";
import { isOn } from "../draft/scriptUses";
import { NoModelNotice } from "../model/ConnectLink";
import { bindText } from "./bind";
import type { Editing } from "./editing";
import { ListEditor } from "./ListEditor";
import { LlmSettings } from "./LlmSettings";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

function Buttons({ of }: { of: Editing<ResponseNode> }) {
  return (
    <ListEditor of={of} list="buttons" words="buttons" look="lines" newItem={() => ({ title: "" })}>
      {(button) => (
        <>
          <TextInput
            aria-label={t("response.buttonTitle")}
            placeholder={t("response.buttonTitle")}
            {...bindText(button, "title", "")}
          />
          <TextInput
            className="mono"
            aria-label={t("response.buttonPayload")}
            placeholder={button.value.title || t("response.buttonPayload")}
            {...bindText(button, "payload")}
          />
        </>
      )}
    </ListEditor>
  );
}

export function ResponseSettings(props: NodeProps<ResponseNode>) {
  const editing = useEditing(props);
  const { value: node, edit, errorAt } = editing;
  const kind = kindOf(node);
  const key = kind === "llm" ? "prompt" : "text";
  const scriptError = errorAt("post_processing") ?? errorAt("post_processing", "script");
  // A text cannot be post-processed, so going back to LLM restores the switch from here.
  const [postProcessed, setPostProcessed] = useState(false);

  function choose(chosen: string) {
    setPostProcessed(isOn(node.post_processing));
    edit((target) => setWrittenByModel(target, chosen === "llm", postProcessed));
  }

  return (
    <>
      <Section>
        <SegmentedControl
          fullWidth
          aria-label={t("response.writtenBy")}
          data={(["text", "llm"] as const).map((value) => ({ value, label: t(`kindsShort.${value}`) }))}
          value={kind}
          onChange={choose}
        />
        {kind === "llm" && <NoModelNotice>{t("response.noModel")}</NoModelNotice>}
        <Textarea
          label={t(`response.${key}`)}
          description={t(`response.${key}Hint`)}
          minRows={3}
          {...bindText(editing, key, "")}
        />
        {kind === "text" && scriptError && <Input.Error>{scriptError}</Input.Error>}
      </Section>
      {kind === "llm" && <LlmSettings {...props} />}
      <Buttons of={editing} />
    </>
  );
}
