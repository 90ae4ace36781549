import { Button, Modal, Select, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { botsQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { language as authorsLanguage } from "../i18n/language";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice } from "../ui/Notice";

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
    <Modal opened onClose={onClose} title={t("bots.new")} size="sm">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <Stack>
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
          <ErrorNotice error={create.error} />
          <DialogButtons onCancel={onClose}>
            <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
              {t("common.create")}
            </Button>
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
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
    <Modal opened onClose={onClose} title={t("bots.deleteTitle", { name: bot.name })} size="sm">
      <Stack>
        <Text>{t("bots.deleteWarning")}</Text>
        <ErrorNotice error={remove.error} />
        <DialogButtons onCancel={onClose}>
          <Button color="red.8" loading={remove.isPending} onClick={() => remove.mutate()}>
            {t("bots.delete")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
