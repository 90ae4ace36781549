import { Button, Checkbox, Modal, Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { AGENT_FOLDER, freePath, switchAgent } from "../draft/scripts";
import { isOn } from "../draft/scriptUses";
import { DialogButtons } from "../ui/DialogButtons";
import { Form } from "../ui/Form";
import { useBot, useDraft } from "../workspace/context";
import { asScriptPath, scriptPathFault } from "../workspace/names";
import { EMPTY, Gallery, GALLERY_WIDTH, useGallery } from "./Gallery";
import type { TaskProps } from "./ScriptDialog";

export default function NewScriptDialog({ path: folder, onClose }: TaskProps) {
  const bot = useBot();
  const { scripts, settings } = useDraft((state) => state.files);
  const gallery = useGallery(folder === AGENT_FOLDER ? "agent" : "field_validator");
  const { point, shelf } = gallery;
  const [typed, setTyped] = useState<string>();
  const [switchOn, setSwitchOn] = useState(!isOn(settings.post_processing_agent));
  const suggested = freePath(scripts, shelf === "agent" ? `${AGENT_FOLDER}agent` : folder + (point?.id ?? "helpers"));
  const path = asScriptPath(typed ?? suggested);
  const fault = scriptPathFault(bot, path);

  function create() {
    onClose();
    bot.draft.edit((files) => {
      files.scripts[path] = point?.code ?? "";
      if (shelf === "agent" && switchOn) switchAgent(files, bot.catalog, true, path);
    });
    navigate(paths.script(bot.id, path));
  }

  return (
    <Modal opened onClose={onClose} title={t("scripts.add")} size={GALLERY_WIDTH}>
      <Form onSubmit={create}>
        <Stack gap="sm">
          <Gallery of={gallery} offerEmpty />
          <TextInput
            className="mono"
            label={t("scripts.path")}
            description={t("scripts.pathHint")}
            error={fault}
            data-autofocus
            value={typed ?? suggested}
            onChange={(event) => setTyped(event.target.value)}
          />
          <DialogButtons onCancel={onClose}>
            {shelf === "agent" && (
              <Checkbox
                style={{ order: -1 }}
                mr="auto"
                label={t("scripts.agent.switchOn")}
                checked={switchOn}
                onChange={(event) => setSwitchOn(event.target.checked)}
              />
            )}
            <Button type="submit" disabled={!!fault || (!point && shelf !== EMPTY)}>
              {t("common.create")}
            </Button>
          </DialogButtons>
        </Stack>
      </Form>
    </Modal>
  );
}
