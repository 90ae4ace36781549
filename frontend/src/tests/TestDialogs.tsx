import { Modal, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { navigate } from "wouter/use-browser-location";
import type { TestDocument } from "../api/types";
import { paths } from "../app/paths";
import { assign } from "../draft/objects";
import { ActionForm, type Request } from "../ui/ActionDialog";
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
  request?: Request;
  onSubmit: (name: string) => void;
}

export function NameForm({
  initial = "",
  action,
  disabled,
  request,
  onSubmit,
  onClose,
  children,
}: PropsWithChildren<NameFormProps>) {
  const [typed, setTyped] = useState(initial ?? "");
  return (
    <ActionForm
      action={action}
      ready={!(disabled ?? !typed.trim())}
      request={request}
      onAction={() => onSubmit(typed.trim())}
      onClose={onClose}
    >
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
    </ActionForm>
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
