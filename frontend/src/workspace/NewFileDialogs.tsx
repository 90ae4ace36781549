import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { addFlow } from "../draft/flows";
import { DialogButtons } from "../ui/DialogButtons";
import { useBot } from "./context";
import { flowIdFault, scriptPathFault } from "./names";

interface Closable {
  onClose: () => void;
}

interface NameDialogProps extends Closable {
  title: string;
  label: string;
  hint: string;
  faultOf: (name: string) => string | undefined;
  onCreate: (name: string) => void;
}

function NameDialog({ title, label, hint, faultOf, onCreate, onClose }: NameDialogProps) {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const fault = faultOf(name);
  return (
    <Modal opened onClose={onClose} title={title} size="sm">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onCreate(name);
          onClose();
        }}
      >
        <Stack>
          <TextInput
            label={label}
            description={hint}
            error={name && fault}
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

export function NewFlowDialog({ onClose }: Closable) {
  const bot = useBot();
  function create(id: string) {
    bot.draft.edit((files) => addFlow(files, id, t("flows.firstText", { id })));
    navigate(paths.flow(bot.id, id));
  }
  return (
    <NameDialog
      title={t("flows.add")}
      label={t("flows.id")}
      hint={t("flows.idHint")}
      faultOf={(id) => flowIdFault(bot, id)}
      onCreate={create}
      onClose={onClose}
    />
  );
}

const withExtension = (name: string) => `${name.replace(/\.(py?)?$/, "")}.py`;

export function NewScriptDialog({ onClose }: Closable) {
  const bot = useBot();
  function create(name: string) {
    bot.draft.edit((files) => (files.scripts[withExtension(name)] = ""));
    navigate(paths.script(bot.id, withExtension(name)));
  }
  return (
    <NameDialog
      title={t("scripts.add")}
      label={t("scripts.path")}
      hint={t("scripts.pathHint")}
      faultOf={(name) => scriptPathFault(bot, withExtension(name))}
      onCreate={create}
      onClose={onClose}
    />
  );
}
