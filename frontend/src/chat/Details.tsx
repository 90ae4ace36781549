import { Tabs, Text } from "@mantine/core";
import { t } from "i18next";
import type { ReactNode } from "react";
import type { ChatEvent } from "../api/types";
import { useChat } from "../workspace/context";
import classes from "./Details.module.css";
import { EventRow, LogRow } from "./rows";
import { useFollow } from "./useFollow";

const isLogged = (event: ChatEvent) => event.type === "ScriptLogEvent" || event.type === "FailureEvent";

function Rows({ empty, children }: { empty: string; children: ReactNode[] }) {
  return (
    <div {...useFollow()} className={classes.rows}>
      {children.length ? (
        children
      ) : (
        <Text size="xs" c="dimmed" px="md" py="xs">
          {empty}
        </Text>
      )}
    </div>
  );
}

export function Details() {
  const slots = Object.entries(useChat((state) => state.slots));
  const events = useChat((state) => state.events);
  const logs = events.filter(isLogged);
  const counts = { slots: slots.length, events: events.length, logs: logs.length };
  return (
    <Tabs
      defaultValue="slots"
      keepMounted={false}
      classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, panel: classes.panel }}
    >
      <Tabs.List>
        {(["slots", "events", "logs"] as const).map((tab) => (
          <Tabs.Tab key={tab} value={tab}>
            {t(`chat.${tab}`)} {counts[tab] > 0 && <small>{counts[tab]}</small>}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value="slots">
        <Rows empty={t("chat.noSlots")}>
          {slots.map(([name, value]) => (
            <dl key={name} className={classes.slot}>
              <dt>{name}</dt>
              <dd>{JSON.stringify(value)}</dd>
            </dl>
          ))}
        </Rows>
      </Tabs.Panel>
      <Tabs.Panel value="events">
        <Rows empty={t("chat.noEvents")}>
          {events.map((event, index) => (
            <EventRow key={index} event={event} />
          ))}
        </Rows>
      </Tabs.Panel>
      <Tabs.Panel value="logs">
        <Rows empty={t("chat.noLogs")}>
          {logs.map((event, index) => (
            <LogRow key={index} event={event} />
          ))}
        </Rows>
      </Tabs.Panel>
    </Tabs>
  );
}
