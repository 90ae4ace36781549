import { ActionIcon, Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { IconArrowUp } from "@tabler/icons-react";
import { t } from "i18next";
import { useState, type KeyboardEvent } from "react";
import { isComposing } from "../ui/isComposing";
import { randomId } from "../ui/randomId";

interface Props {
  conversation: number;
  isOpen: boolean;
  send: (id: string, text: string) => Promise<unknown>;
}

/** An answer stays in the box until the server has it, and keeps its id, so that sending it again cannot double it. */
export function AnswerBox({ conversation, isOpen, send }: Props) {
  const [answer, setAnswer, forget] = useSessionStorage({
    key: `inbox-answer/${conversation}`,
    defaultValue: { id: "", text: "" },
    getInitialValueInEffect: false,
  });
  const [isSending, setSending] = useState(false);
  const canSend = isOpen && !isSending && !!answer.text.trim();

  function submit() {
    setSending(true);
    void send(answer.id, answer.text)
      .then(forget, () => undefined)
      .finally(() => setSending(false));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (canSend) submit();
  }

  if (!isOpen && !answer.text) return null;
  return (
    <Textarea
      autoFocus
      size="sm"
      radius="md"
      minRows={2}
      maxRows={8}
      aria-label={t("handover.inbox.answer")}
      placeholder={t("handover.inbox.answer")}
      value={answer.text}
      readOnly={isSending}
      onChange={(event) => setAnswer({ id: randomId(), text: event.target.value })}
      onKeyDown={onKeyDown}
      rightSection={
        <ActionIcon
          variant="filled"
          color="iris"
          size={24}
          aria-label={t("chat.send")}
          disabled={!canSend}
          onClick={submit}
        >
          <IconArrowUp size={16} />
        </ActionIcon>
      }
    />
  );
}
