import { TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { addFlow } from "../draft/flows";
import { ActionDialog } from "../ui/ActionDialog";
import { useBot } from "./context";
import { flowIdFault } from "./names";

export function NewFlowDialog({ onClose }: { onClose: () => void }) {
  const bot = useBot();
  const [typed, setTyped] = useState("");
  const id = typed.trim().replace(/\s+/g, "_");
  const fault = flowIdFault(bot, id);

  function create() {
    bot.draft.edit((files) => addFlow(files, id, t("flows.firstText", { id })));
    navigate(paths.flow(bot.id, id));
    onClose();
  }

  return (
    <ActionDialog
      title={t("flows.add")}
      size="sm"
      action={t("common.create")}
      ready={!fault}
      onAction={create}
      onClose={onClose}
    >
      <TextInput
        label={t("flows.id")}
        description={id === typed.trim() ? t("flows.idHint") : t("flows.idBecomes", { id })}
        error={id && fault}
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </ActionDialog>
  );
}
