import { Button, Modal, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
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
    <Modal opened onClose={onClose} title={present?.name ?? t(`secrets.${kind}.add`)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (canSave) save.mutate();
        }}
      >
        <Stack>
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
              if (event.key !== "Enter" || event.shiftKey) return;
              event.preventDefault();
              event.currentTarget.form?.requestSubmit();
            }}
          />
          {present?.is_live && <Notice>{t("secrets.changesLive")}</Notice>}
          <ErrorNotice error={save.error} />
          <DialogButtons onCancel={onClose}>
            <Button type="submit" disabled={!canSave} loading={save.isPending}>
              {t("common.save")}
            </Button>
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}

export function DeleteValueDialog({ value, onClose }: { value: Value; onClose: () => void }) {
  const path = { bot: useBot().id, kind: value.kind, name: value.name };
  const remove = useChange(
    () => unwrap(api.DELETE("/api/editor/bots/{bot}/server-values/{kind}/{name}", { params: { path } })),
    onClose,
  );
  return (
    <Modal opened onClose={onClose} title={t("common.deleteNamed", { name: value.name })} size="sm">
      <Stack>
        <Text>{t("secrets.deleteWarning")}</Text>
        {value.is_live && <Notice tone="error">{t("secrets.breaksLive")}</Notice>}
        <ErrorNotice error={remove.error} />
        <DialogButtons onCancel={onClose}>
          <Button color="red.8" loading={remove.isPending} onClick={() => remove.mutate()}>
            {t("secrets.delete")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
