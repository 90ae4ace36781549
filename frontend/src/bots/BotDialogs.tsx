import { Select, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { botsQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { language as authorsLanguage } from "../i18n/language";
import { ActionDialog } from "../ui/ActionDialog";

type Bot = Schemas["BotSummary"];

export function NewBotDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [language, setLanguage] = useState<Bot["language"]>(authorsLanguage);
  const labels: Record<Bot["language"], string> = t("languages", { returnObjects: true });
  const create = useMutation({
    mutationFn: () => unwrap(api.POST("/api/editor/bots", { body: { name: name.trim(), language } })),
    onSuccess: (bot) => navigate(paths.bot(bot.id)),
  });
  return (
    <ActionDialog
      title={t("bots.new")}
      size="sm"
      action={t("common.create")}
      ready={!!name.trim()}
      request={create}
      onAction={create.mutate}
      onClose={onClose}
    >
      <TextInput
        label={t("settings.name")}
        placeholder={t("bots.nameExample")}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Select
        label={t("settings.language")}
        data={Object.entries(labels).map(([value, label]) => ({ value: value as Bot["language"], label }))}
        value={language}
        onChange={(value) => setLanguage(value ?? language)}
      />
    </ActionDialog>
  );
}

export function DeleteBotDialog({ bot, onClose }: { bot: Bot; onClose: () => void }) {
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/editor/bots/{bot}", forBot(bot.id))),
    onSuccess: async () => {
      (await import("../workspace/openBots")).closeBot(bot.id);
      await queryClient.invalidateQueries(botsQuery);
      onClose();
    },
  });
  return (
    <ActionDialog
      title={t("bots.deleteTitle", { name: bot.name })}
      size="sm"
      destructive
      action={t("bots.delete")}
      request={remove}
      onAction={remove.mutate}
      onClose={onClose}
    >
      <Text>{t("bots.deleteWarning")}</Text>
    </ActionDialog>
  );
}
