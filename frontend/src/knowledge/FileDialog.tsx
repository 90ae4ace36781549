import { Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { api, forBot, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { ActionDialog } from "../ui/ActionDialog";
import { useBot } from "../workspace/context";
import { refreshKnowledge } from "./queries";

export interface FileTask {
  to: "move" | "delete";
  /** Of a file or a folder. */
  name: string;
  /** How many files a folder holds. */
  count?: number;
}

export function FileDialog({ task: { to, name, count }, onClose }: { task: FileTask; onClose: () => void }) {
  const { id: bot } = useBot();
  const [typed, setTyped] = useState(name);
  const change = useMutation({
    async mutationFn() {
      const moved = await (to === "move"
        ? unwrap(api.POST("/api/editor/bots/{bot}/knowledge/move", { ...forBot(bot), body: { old: name, new: typed } }))
        : unwrap(api.DELETE("/api/editor/bots/{bot}/knowledge", { params: { path: { bot }, query: { name } } })));
      await refreshKnowledge(bot);
      navigate(paths.knowledge(bot, count ? undefined : moved?.name), { replace: true });
    },
    onSuccess: onClose,
  });
  return (
    <ActionDialog
      title={t(to === "move" ? "knowledge.moveNamed" : "common.deleteNamed", { name })}
      destructive={to === "delete"}
      action={t(`knowledge.${to}`)}
      request={change}
      onAction={change.mutate}
      onClose={onClose}
    >
      {to === "move" ? (
        <TextInput
          label={t("knowledge.newName")}
          description={t(count ? "knowledge.folderNameHint" : "knowledge.newNameHint")}
          data-autofocus
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      ) : (
        <Text size="sm">{t("knowledge.deleteHint", { count: count ?? 1 })}</Text>
      )}
    </ActionDialog>
  );
}
