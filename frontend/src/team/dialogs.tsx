import { Button, Modal, Stack, Text } from "@mantine/core";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import { ActionDialog, ActionForm } from "../ui/ActionDialog";
import { CopyBlock } from "../ui/CopyBlock";
import { Notice } from "../ui/Notice";
import { useChange } from "./queries";

interface ConfirmProps {
  title: string;
  effect: string;
  action: string;
  act: () => Promise<unknown>;
  onClose: () => void;
}

export function ConfirmDialog({ effect, act, ...dialog }: ConfirmProps) {
  const change = useChange(act);
  const confirm = () => change.mutate(undefined, { onSuccess: dialog.onClose });
  return (
    <ActionDialog {...dialog} size="sm" destructive request={change} onAction={confirm}>
      <Text>{effect}</Text>
    </ActionDialog>
  );
}

interface MakeProps {
  title: string;
  /** What is made, and how to treat it. */
  label: string;
  advice: string;
  make: () => Promise<string>;
  ready?: boolean;
  onClose: () => void;
}

/** A form, and then the link or key that it has made, which nothing can show again. */
export function MakeDialog({ title, label, advice, make, onClose, ...form }: PropsWithChildren<MakeProps>) {
  const made = useChange(make);
  return (
    <Modal opened onClose={onClose} title={title} size={520} closeOnClickOutside={!made.data}>
      {made.data ? (
        <Stack>
          <CopyBlock label={label}>{made.data}</CopyBlock>
          <Notice>{advice}</Notice>
          <Button ml="auto" autoFocus onClick={onClose}>
            {t("common.done")}
          </Button>
        </Stack>
      ) : (
        <ActionForm {...form} action={t("common.create")} request={made} onAction={made.mutate} onClose={onClose} />
      )}
    </Modal>
  );
}
