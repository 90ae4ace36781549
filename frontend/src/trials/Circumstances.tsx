import { Input, Stack, Textarea, TextInput } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import { assign } from "../draft/objects";
import { IconButton } from "../ui/IconButton";
import type { Samples } from "./samples";
import classes from "./trials.module.css";

interface Props {
  trial: Schemas["Trial"];
  /** The slots that the script reads by name. */
  read: string[];
  unfolded: boolean;
  needsReply: boolean;
  samples: Samples;
  onChange: (changes: Samples) => void;
}

function Slots({ trial, read, samples, onChange }: Props) {
  const [typed, setTyped] = useState("");
  function set(name: string, value: string | undefined) {
    const slots = { ...samples.slots };
    assign(slots, { [name]: value });
    onChange({ slots });
  }
  function add() {
    const name = typed.trim();
    if (name && !Object.hasOwn(trial.slots ?? {}, name)) set(name, "");
    setTyped("");
  }
  return (
    <div role="group" aria-label={t("trials.slots")}>
      <Input.Label component="div" size="xs">
        {t("trials.slots")}
      </Input.Label>
      <div className={classes.slots}>
        {Object.entries(trial.slots ?? {}).map(([name, value]) => (
          <div key={name}>
            <code title={name}>{name}</code>
            <TextInput
              aria-label={t("trials.slot", { name })}
              placeholder={t("trials.unset")}
              value={value}
              onChange={(event) => set(name, event.target.value)}
              rightSection={
                !read.includes(name) && (
                  <IconButton
                    icon={IconX}
                    size="sm"
                    label={t("common.remove", { name })}
                    onClick={() => set(name, undefined)}
                  />
                )
              }
            />
          </div>
        ))}
        <TextInput
          aria-label={t("trials.newSlot")}
          placeholder={t("trials.newSlot")}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && add()}
          rightSection={<IconButton icon={IconPlus} size="sm" label={t("trials.addSlot")} onClick={add} />}
        />
      </div>
    </div>
  );
}

/** The conversation that the script finds itself in. */
export function Circumstances(props: Props) {
  const { trial, read, unfolded, needsReply, onChange } = props;
  // It unfolds when it first matters, and only the author folds it again.
  const [matters, setMatters] = useState(false);
  if (!matters && (needsReply || read.length > 0 || trial.model_reply)) setMatters(true);
  const inputs = (
    <Stack gap="xs">
      <Textarea
        label={t("trials.message")}
        value={trial.message}
        onChange={(event) => onChange({ message: event.target.value })}
      />
      <Slots {...props} />
      <Textarea
        label={t("trials.modelReply")}
        placeholder={t("trials.modelReplyHint")}
        error={needsReply && !trial.model_reply && t("trials.needsReply")}
        value={trial.model_reply}
        onChange={(event) => onChange({ modelReply: event.target.value })}
      />
    </Stack>
  );
  if (unfolded) return inputs;
  return (
    <details className={classes.fold} open={matters}>
      <summary>{t("trials.circumstances")}</summary>
      {inputs}
    </details>
  );
}
