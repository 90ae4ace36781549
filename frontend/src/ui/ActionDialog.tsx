import { Button, Modal, Stack, type ModalProps } from "@mantine/core";
import { DialogButtons } from "./DialogButtons";
import { Form } from "./Form";
import { ErrorNotice } from "./Notice";

export interface Request {
  isPending: boolean;
  error: Error | null;
}

interface Props extends Pick<ModalProps, "onClose" | "children"> {
  /** The button's name. */
  action: string;
  onAction: () => void;
  ready?: boolean;
  destructive?: boolean;
  /** The request that the action makes, if it makes one. */
  request?: Request;
}

/** One action, with the inputs or the warning that it needs. */
export function ActionForm({ action, onAction, ready = true, destructive, request, onClose, children }: Props) {
  function submit() {
    if (ready && !request?.isPending) onAction();
  }
  return (
    <Form onSubmit={submit}>
      <Stack>
        {children}
        <ErrorNotice error={request?.error ?? null} />
        <DialogButtons onCancel={onClose}>
          <Button
            type="submit"
            color={destructive ? "red.8" : undefined}
            disabled={!ready}
            loading={request?.isPending}
          >
            {action}
          </Button>
        </DialogButtons>
      </Stack>
    </Form>
  );
}

export function ActionDialog({ title, size, ...form }: Props & Pick<ModalProps, "title" | "size">) {
  return (
    <Modal opened title={title} size={size} onClose={form.onClose}>
      <ActionForm {...form} />
    </Modal>
  );
}
