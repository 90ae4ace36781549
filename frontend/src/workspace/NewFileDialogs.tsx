import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState, type SyntheticEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { addFlow } from "../draft/flows";
import { DialogButtons } from "../ui/DialogButtons";
import { useBot } from "./context";
import { flowIdFault } from "./names";

export function NewFlowDialog({ onClose }: { onClose: () => void }) {
  const bot = useBot();
  const [typed, setTyped] = useState("");
  const id = typed.trim().replace(/\s+/g, "_");
  const fault = flowIdFault(bot, id);

  function create(event: SyntheticEvent) {
    event.preventDefault();
    bot.draft.edit((files) => addFlow(files, id, t("flows.firstText", { id })));
    navigate(paths.flow(bot.id, id));
    onClose();
  }

  return (
    <Modal opened onClose={onClose} title={t("flows.add")} size="sm">
      <form onSubmit={create}>
        <Stack>
          <TextInput
            label={t("flows.id")}
            description={id === typed.trim() ? t("flows.idHint") : t("flows.idBecomes", { id })}
            error={id && fault}
            data-autofocus
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <DialogButtons onCancel={onClose}>
            <Button type="submit" disabled={!!fault}>
              {t("common.create")}
            </Button>
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}
