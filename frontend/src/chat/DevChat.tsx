import { Box, Group, Title } from "@mantine/core";
import { IconLayoutSidebarRightCollapse, IconPlayerTrackNext, IconRefresh } from "@tabler/icons-react";
import { t } from "i18next";
import { Panel } from "react-resizable-panels";
import { SaveAsTest } from "../tests/SaveAsTest";
import { IconButton } from "../ui/IconButton";
import { Divider, Pane, PaneBody, PaneHeader, Split } from "../ui/Pane";
import { useBot, useChat } from "../workspace/context";
import classes from "./chat.module.css";
import { Composer } from "./Composer";
import { Details } from "./Details";
import { HandoverBar } from "./HandoverBar";
import { RerunBar } from "./RerunBar";
import { Standing } from "./Standing";
import { Transcript } from "./Transcript";

function Tools() {
  const { chat } = useBot();
  const conversation = useChat((state) => state.conversation);
  const isEmpty = useChat((state) => !state.turns.length);
  return (
    <Group gap={0} wrap="nowrap">
      <SaveAsTest conversation={conversation} />
      <IconButton
        icon={IconPlayerTrackNext}
        label={t("chat.rerun.start")}
        disabled={isEmpty}
        onClick={() => void chat.rerun()}
      />
      <IconButton icon={IconRefresh} label={t("chat.restart")} onClick={chat.restart} />
      <IconButton icon={IconLayoutSidebarRightCollapse} label={t("chat.hide")} onClick={() => chat.show(false)} />
    </Group>
  );
}

export function DevChat() {
  return (
    <Pane label={t("chat.title")}>
      <PaneHeader>
        <Title order={2} size="h3" flex={1} className={classes.oneLine}>
          {t("chat.title")}
        </Title>
        <Tools />
      </PaneHeader>
      <PaneBody>
        <Split id="chat" orientation="vertical">
          <Panel id="talk" minSize={160} className={`${classes.talk} ${classes.prose}`}>
            <RerunBar />
            <Transcript />
            <Box px="sm" pb="sm">
              <HandoverBar />
              <Standing />
              <Composer />
            </Box>
          </Panel>
          <Divider label={t("workspace.resizeDetails")} />
          <Panel id="details" defaultSize="30%" minSize={36} className={classes.prose}>
            <Details />
          </Panel>
        </Split>
      </PaneBody>
    </Pane>
  );
}
