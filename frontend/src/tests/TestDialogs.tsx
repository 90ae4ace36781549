import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { navigate } from "wouter/use-browser-location";
import type { TestDocument } from "../api/types";
import { paths } from "../app/paths";
import { assign } from "../draft/objects";
import { DialogButtons } from "../ui/DialogButtons";
import { Form } from "../ui/Form";
import { useBot, useDraft } from "../workspace/context";
import { addTest, fileFault } from "./names";

interface Closable {
  onClose: () => void;
}

interface NameFormProps extends Closable {
  /** Null leaves the name out. */
  initial?: string | null;
  action: string;
  disabled?: boolean;
  loading?: boolean;
  onSubmit: (name: string) => void;
}

export function NameForm({
  initial = "",
  action,
  disabled,
  loading,
  onSubmit,
  onClose,
  children,
}: PropsWithChildren<NameFormProps>) {
  const [typed, setTyped] = useState(initial ?? "");
  return (
    <Form
      onSubmit={() => onSubmit(typed.trim())}
    >
      <Stack>
        {initial !== null && (
          <TextInput
            label={t("tests.name")}
            description={t("tests.nameHint")}
            data-autofocus
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        {children}
        <DialogButtons onCancel={onClose}>
          <Button type="submit" loading={loading} disabled={disabled ?? !typed.trim()}>
            {action}
          </Button>
        </DialogButtons>
      </Stack>
    </Form>
  );
}

export function NewTestDialog({ onClose }: Closable) {
  const { id, draft } = useBot();
  function create(name: string) {
    const steps = draft.getState().files.settings.start_flow ? [{ open: true }] : [];
    navigate(paths.tests(id, addTest(draft, name, { steps })));
    onClose();
  }
  return (
    <Modal opened onClose={onClose} title={t("tests.add")} size="sm">
      <NameForm action={t("common.create")} onSubmit={create} onClose={onClose} />
    </Modal>
  );
}

export function RenameDialog({ file, test, onClose }: Closable & { file: string; test: TestDocument }) {
  const { id, draft } = useBot();
  const [typed, setTyped] = useState(file);
  const fault = useDraft((state) => fileFault(state.files, typed, file));
  const readable = typeof test.unreadable !== "string";

  function rename(name: string) {
    const renamed = { ...test };
    assign(renamed, { name: name || undefined });
    draft.edit((files) => assign(files.tests, { [file]: undefined, [typed]: renamed }));
    navigate(paths.tests(id, typed), { replace: true });
    onClose();
  }

  return (
    <Modal opened onClose={onClose} title={t("tests.rename")} size="sm">
      <NameForm
        initial={readable ? (test.name ?? "") : null}
        action={t("tests.rename")}
        disabled={!!fault}
        onSubmit={rename}
        onClose={onClose}
      >
        <TextInput
          className="mono"
          label={t("tests.file")}
          error={fault}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </NameForm>
    </Modal>
  );
}
