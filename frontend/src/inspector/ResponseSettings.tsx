import { Group, Input, SegmentedControl, Select, Textarea } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import type { ResponseNode } from "../api/types";
import { setWording, wordingOf, type Wording } from "../draft/nodes";
import { newResponse, responseNamed, usualVariation } from "../draft/responses";
import { isOn } from "../draft/scriptUses";
import { NoModelNotice } from "../model/ConnectLink";
import { Buttons } from "../responses/Buttons";
import { IconButton } from "../ui/IconButton";
import { lazily } from "../ui/lazily";
import { useBot } from "../workspace/context";
import { bindName, bindText } from "./bind";
import { LlmSettings } from "./LlmSettings";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";
import { useResponseNames } from "./useNames";

const InNode = lazily(() => import("../responses/InNode"));

export function ResponseSettings(props: NodeProps<ResponseNode>) {
  const { draft } = useBot();
  const editing = useEditing(props);
  const { value: node, edit, errorAt } = editing;
  const key = wordingOf(node);
  const names = useResponseNames();
  const scriptError = errorAt("post_processing") ?? errorAt("post_processing", "script");
  // A node has one wording, and a text cannot be post-processed, so going back restores both from here.
  const [left, setLeft] = useState({ typed: "", response: "", postProcessed: false });
  const labels = { text: t("kindsShort.text"), prompt: t("kindsShort.llm"), response: t("responses.named") };
  const offered: Wording[] = names.length || key === "response" ? ["text", "prompt", "response"] : ["text", "prompt"];

  function choose(chosen: Wording) {
    const named = usualVariation(responseNamed(draft.getState().files.settings, node.response))?.text;
    const typed = node.prompt ?? node.text ?? (left.typed || named) ?? "";
    const response = node.response ?? left.response;
    const postProcessed = key === "prompt" ? isOn(node.post_processing) : left.postProcessed;
    setLeft({ typed, response, postProcessed });
    edit((target) => setWording(target, chosen, chosen === "response" ? response : typed, postProcessed));
  }

  const addResponse = () =>
    edit((target, _, { settings }) => {
      const response = newResponse(node.id, settings.responses ?? [], left.typed);
      (settings.responses ??= []).push(response);
      target.response = response.name;
    });

  return (
    <>
      <Section>
        <SegmentedControl
          fullWidth
          aria-label={t("response.writtenBy")}
          data={offered.map((value) => ({ value, label: labels[value] }))}
          value={key}
          onChange={choose}
        />
        {key === "prompt" && <NoModelNotice>{t("response.noModel")}</NoModelNotice>}
        {key === "response" ? (
          <Group gap={4} wrap="nowrap" align="flex-start">
            <Select className="mono" flex={1} aria-label={t("responses.one")} {...bindName(editing, key, names)} />
            <IconButton icon={IconPlus} label={t("lists.responses.add")} onClick={addResponse} />
          </Group>
        ) : (
          <Textarea
            label={t(`response.${key}`)}
            description={t(`response.${key}Hint`)}
            minRows={3}
            {...bindText(editing, key, "")}
          />
        )}
        {key !== "prompt" && scriptError && <Input.Error>{scriptError}</Input.Error>}
      </Section>
      {key === "prompt" && <LlmSettings {...props} />}
      {key === "response" && <InNode {...props} />}{" "}
      <Buttons of={editing} words={key === "response" ? "ownButtons" : undefined} />
    </>
  );
}
