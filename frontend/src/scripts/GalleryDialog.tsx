import { Button, Checkbox, Modal, Stack } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { own } from "../draft/objects";
import { freePath } from "../draft/scripts";
import { DialogButtons } from "../ui/DialogButtons";
import { useBot, useDraft } from "../workspace/context";
import { Gallery, GALLERY_WIDTH, useGallery } from "./Gallery";
import { useSetups } from "./queries";
import type { TaskProps } from "./ScriptDialog";
import { useUses } from "./UsedBy";

export default function GalleryDialog({ path: script, onClose }: TaskProps) {
  const { draft } = useBot();
  const scripts = useDraft((state) => state.files.scripts);
  const usedAs = useUses(script).map(({ kind }) => kind);
  const shape = useSetups(script).data?.kind;
  const gallery = useGallery(usedAs[0] ?? shape ?? "field_validator", usedAs);
  const [keep, setKeep] = useState(true);
  const code = own(scripts, script) ?? "";
  const isOwnWork = !!code.trim() && !gallery.all.some((point) => point.code === code);
  // A name has at most 120 characters.
  const copy = freePath(scripts, script.replace(/([^/]{1,100})[^/]*\.py$/, "$1_old"));

  function replace() {
    onClose();
    draft.edit((files) => {
      if (isOwnWork && keep) files.scripts[copy] = code;
      files.scripts[script] = gallery.point?.code ?? code;
    });
  }

  return (
    <Modal opened onClose={onClose} title={t("scripts.gallery.title")} size={GALLERY_WIDTH}>
      <Stack gap="sm">
        <Gallery of={gallery} />
        <DialogButtons onCancel={onClose}>
          {isOwnWork && (
            <Checkbox
              style={{ order: -1 }}
              mr="auto"
              label={t("scripts.gallery.keep", { copy })}
              checked={keep}
              onChange={(event) => setKeep(event.target.checked)}
            />
          )}
          <Button disabled={!gallery.point} onClick={replace}>
            {t(isOwnWork ? "scripts.gallery.replace" : "scripts.gallery.use")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
