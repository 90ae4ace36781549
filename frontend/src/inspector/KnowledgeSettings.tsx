import { Anchor, Autocomplete, NumberInput, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import { Link } from "wouter";
import type { KnowledgeNode } from "../api/types";
import { paths } from "../app/paths";
import { foldersOf, lacksFolder, useKnowledge } from "../knowledge/queries";
import { NoModelNotice } from "../model/ConnectLink";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { bindNumber, bindText } from "./bind";
import { Fold } from "./Fold";
import { LlmSettings } from "./LlmSettings";
import { NextSelect } from "./NextSelect";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function KnowledgeSettings(props: NodeProps<KnowledgeNode>) {
  const { id, catalog } = useBot();
  const editing = useEditing(props);
  const files = useKnowledge().data?.files;
  const folders = foldersOf(files ?? []);
  const isMissing = !!files?.length && lacksFolder(files, props.node.folder);
  return (
    <>
      <Section>
        {files?.length === 0 && (
          <Notice>
            {t("knowledge.node.noFiles")}{" "}
            <Anchor component={Link} href={paths.knowledge(id)} inherit underline="always">
              {t("knowledge.add")}
            </Anchor>
          </Notice>
        )}
        <NoModelNotice>{t("knowledge.node.noModel")}</NoModelNotice>
        <Autocomplete
          size="xs"
          label={t("knowledge.node.folder")}
          description={t("knowledge.node.folderHint")}
          placeholder={t("knowledge.allFiles")}
          data={folders}
          limit={50}
          {...bindText(editing, "folder")}
          onChange={(typed) => editing.set({ folder: typed || undefined })}
        />
        {isMissing && <Notice>{t("knowledge.node.noFolder")}</Notice>}
        <Textarea
          label={t("knowledge.node.prompt")}
          description={t("knowledge.node.promptHint")}
          minRows={2}
          {...bindText(editing, "prompt")}
        />
        <NextSelect
          label={t("exits.not_found")}
          none={t("knowledge.node.saySo")}
          from={props}
          of={editing}
          at="not_found"
        />
        <Fold title={t("knowledge.node.more")} of={editing} keys={["question", "passages"]}>
          <TextInput
            label={t("knowledge.node.question")}
            description={t("knowledge.node.questionHint")}
            placeholder={t("knowledge.node.latestMessage")}
            {...bindText(editing, "question")}
          />
          <NumberInput
            label={t("knowledge.node.passages")}
            placeholder={String(catalog.defaults.passages)}
            {...bindNumber(editing, "passages", "whole")}
          />
        </Fold>
      </Section>
      <LlmSettings {...props} />
    </>
  );
}
