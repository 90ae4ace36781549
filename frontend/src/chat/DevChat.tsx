import { ActionIcon, Badge, Box, Textarea, Title } from "@mantine/core";
import { IconArrowUp, IconLayoutSidebarRightCollapse, IconRefresh } from "@tabler/icons-react";
import { t } from "i18next";
import type { KeyboardEvent } from "react";
import { Panel } from "react-resizable-panels";
import { IconButton } from "../ui/IconButton";
import { Divider, Pane, PaneBody, PaneHeader, Split } from "../ui/Pane";
import { useBot, useChat } from "../workspace/context";
import classes from "./chat.module.css";
import { Details } from "./Details";
import { Transcript } from "./Transcript";

const IME_KEY_CODE = 229;

function Composer() {
  const { chat } = useBot();
  const typed = useChat((state) => state.typed);
  const open = useChat((state) => state.connection === "open");

  function onKeyDown(event: KeyboardEvent) {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari ends the composition before its Enter arrives
    const composing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key !== "Enter" || event.shiftKey || composing) return;
    event.preventDefault();
    void chat.sendTyped();
  }

  return (
    <Textarea
      m="sm"
      mt={0}
      size="sm"
      radius="md"
      maxRows={5}
      aria-label={t("chat.message")}
      placeholder={t("chat.placeholder")}
      value={typed}
      onChange={(event) => chat.type(event.target.value)}
      onKeyDown={onKeyDown}
      rightSection={
        <ActionIcon
          variant="filled"
          color="iris"
          size={24}
          aria-label={t("chat.send")}
          disabled={!open || !typed.trim()}
          onClick={() => void chat.sendTyped()}
        >
          <IconArrowUp size={16} />
        </ActionIcon>
      }
    />
  );
}

export function DevChat({ onCollapse }: { onCollapse: () => void }) {
  const { chat } = useBot();
  const lost = useChat((state) => state.connection === "lost");
  return (
    <Pane label={t("chat.title")}>
      <PaneHeader>
        <Title order={2} size="h3">
          {t("chat.title")}
        </Title>
        <Badge color={lost ? "orange" : "gray"}>{t(lost ? "chat.reconnecting" : "chat.draft")}</Badge>
        <Box flex={1} />
        <IconButton icon={IconRefresh} label={t("chat.restart")} mr={-8} onClick={() => void chat.restart()} />
        <IconButton icon={IconLayoutSidebarRightCollapse} label={t("chat.hide")} onClick={onCollapse} />
      </PaneHeader>
      <PaneBody>
        <Split id="chat" orientation="vertical">
          <Panel id="talk" minSize={160} className={classes.talk}>
            <Transcript />
            <Composer />
          </Panel>
          <Divider label={t("workspace.resizeDetails")} />
          <Panel id="details" defaultSize="30%" minSize={36}>
            <Details />
          </Panel>
        </Split>
      </PaneBody>
    </Pane>
  );
}
