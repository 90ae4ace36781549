import { ActionIcon, Textarea } from "@mantine/core";
import { IconArrowUp, IconPlayerStopFilled } from "@tabler/icons-react";
import { t } from "i18next";
import { useEffect, useRef, type KeyboardEvent } from "react";
import { useBot, useChat } from "../workspace/context";
import { isComposing } from "../ui/isComposing";

const BUTTON_PX = 28;

export function Composer() {
  const { chat } = useBot();
  const typed = useChat((state) => state.typed);
  const stoppable = useChat((state) => !!state.running && state.connection === "open");
  const box = useRef<HTMLTextAreaElement>(null);

  useEffect(
    () =>
      chat.subscribe((state, before) => {
        const isRewound = state.conversation !== before.conversation && state.typed !== before.typed;
        if (isRewound) box.current?.focus();
      }),
    [chat],
  );

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    chat.sendTyped();
  }

  /** The button goes away or is disabled by what it does, and must not take the focus with it. */
  const press = (act: () => void) => () => {
    act();
    box.current?.focus();
  };

  return (
    <Textarea
      ref={box}
      size="sm"
      radius="md"
      maxRows={5}
      aria-label={t("chat.message")}
      placeholder={t("chat.placeholder")}
      value={typed}
      onChange={(event) => chat.type(event.target.value)}
      onKeyDown={onKeyDown}
      rightSectionWidth={8 + BUTTON_PX * (stoppable ? 2 : 1)}
      rightSectionProps={{ style: { gap: 4 } }}
      rightSection={
        <>
          {stoppable && (
            <ActionIcon
              variant="default"
              size={24}
              aria-label={t("chat.stop")}
              title={t("chat.stop")}
              onClick={press(chat.stop)}
            >
              <IconPlayerStopFilled size={12} />
            </ActionIcon>
          )}
          <ActionIcon
            variant="filled"
            color="iris"
            size={24}
            aria-label={t("chat.send")}
            disabled={!typed.trim()}
            onClick={press(chat.sendTyped)}
          >
            <IconArrowUp size={16} />
          </ActionIcon>
        </>
      }
    />
  );
}
