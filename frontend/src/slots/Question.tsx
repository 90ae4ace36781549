import { Anchor, Textarea } from "@mantine/core";
import { t } from "i18next";
import { Link } from "wouter";
import type { FormField, Slot } from "../api/types";
import { pathOfPlace } from "../app/paths";
import { SETTINGS_FILE } from "../draft/files";
import { usualVariation } from "../draft/responses";
import { bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { useBot, useDraft } from "../workspace/context";

const asks = (slot: Slot) => !!(slot.ask || slot.ask_action || slot.ask_script || slot.ask_response);

/** Says what asks in its place, be it for this field or for the bot's slot that it falls back on. */
export function Question({ of }: { of: Editing<FormField> }) {
  const { id } = useBot();
  const { slots, responses = [] } = useDraft((state) => state.files.settings);
  const asking = asks(of.value) ? of.value : slots?.find(({ name }) => name === of.value.name);
  const asker = asking?.ask_action || asking?.ask_script || asking?.ask_response;
  const index = responses.findIndex(({ name }) => name === asker);
  const note = asker && t("field.askedBy", { name: asker });
  const href = pathOfPlace(id, { file: SETTINGS_FILE, location: ["responses", index, "variations", 0, "text"] });
  return (
    <Textarea
      label={t("field.ask")}
      placeholder={asker ? (usualVariation(responses[index])?.text ?? "") : (asking?.ask ?? t("field.askHint"))}
      description={
        index < 0 ? (
          note
        ) : (
          <Anchor component={Link} href={href} inherit>
            {note}
          </Anchor>
        )
      }
      {...bindText(of, "ask")}
    />
  );
}
