import { Text, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { ActionDialog } from "../ui/ActionDialog";
import { isComposing } from "../ui/isComposing";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { useChange, type Kind, type Value } from "./queries";
import classes from "./secrets.module.css";

interface Props {
  kind: Kind;
  /** Without one, it adds. */
  present?: Value;
  taken: string[];
  onClose: () => void;
}

export function ValueDialog({ kind, present, taken, onClose }: Props) {
  const { id } = useBot();
  const [name, setName] = useState(present?.name ?? "");
  const [value, setValue] = useState(present?.value ?? "");
  const body = { kind, name: name.trim(), value };
  const save = useChange(
    () => unwrap(api.PUT("/api/editor/bots/{bot}/server-values", { ...forBot(id), body })),
    onClose,
  );
  const isTaken = !present && !save.isPending && taken.includes(body.name);
  const canSave = !!body.name && !isTaken && (kind === "variable" || !!value);
  return (
    <ActionDialog
      title={present?.name ?? t(`secrets.${kind}.add`)}
      action={t("common.save")}
      ready={canSave}
      request={save}
      onAction={save.mutate}
      onClose={onClose}
    >
      {!present && (
        <TextInput
          className="mono"
          label={t("secrets.name")}
          placeholder={t(`secrets.${kind}.nameExample`)}
          error={isTaken && t("common.nameTaken")}
          autoComplete="off"
          data-autofocus
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      {/* No password input: that would drop the line breaks of a key, and browsers would offer to keep it. */}
      <Textarea
        className="mono"
        classNames={{ input: kind === "secret" ? classes.covered : undefined }}
        label={t("secrets.value")}
        description={t(`secrets.${kind}.valueHint`)}
        autoComplete="off"
        spellCheck={false}
        maxRows={6}
        data-autofocus={present && true}
        value={value}
        onChange={(event) => setValue(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      {present?.is_live && <Notice>{t("secrets.changesLive")}</Notice>}
    </ActionDialog>
  );
}

export function DeleteValueDialog({ value, onClose }: { value: Value; onClose: () => void }) {
  const path = { bot: useBot().id, kind: value.kind, name: value.name };
  const remove = useChange(
    () => unwrap(api.DELETE("/api/editor/bots/{bot}/server-values/{kind}/{name}", { params: { path } })),
    onClose,
  );
  return (
    <ActionDialog
      title={t("common.deleteNamed", { name: value.name })}
      size="sm"
      destructive
      action={t("secrets.delete")}
      request={remove}
      onAction={remove.mutate}
      onClose={onClose}
    >
      <Text>{t("secrets.deleteWarning")}</Text>
      {value.is_live && <Notice tone="error">{t("secrets.breaksLive")}</Notice>}
    </ActionDialog>
  );
}
