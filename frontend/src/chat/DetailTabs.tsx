import { Tabs } from "@mantine/core";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import type { ChatEvent } from "../api/types";
import { lazily } from "../ui/lazily";
import { isLogged } from "./conversation";
import classes from "./Details.module.css";

const EventList = lazily(() => import("./EventList"));

interface Props {
  /** How many the children show. */
  slots: number;
  /** Left out for those who may not see them. */
  events?: ChatEvent[];
}

export function DetailTabs({ slots, events, children }: PropsWithChildren<Props>) {
  const traced = events ? (["events", "logs"] as const) : [];
  const counts = { slots, events: events?.length, logs: events?.filter(isLogged).length };
  return (
    <Tabs
      defaultValue="slots"
      keepMounted={false}
      classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, panel: classes.panel }}
    >
      <Tabs.List>
        {(["slots", ...traced] as const).map((tab) => (
          <Tabs.Tab key={tab} value={tab}>
            {t(`chat.${tab}`)} {!!counts[tab] && <small>{counts[tab]}</small>}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value="slots">{children}</Tabs.Panel>
      {traced.map((tab) => (
        <Tabs.Panel key={tab} value={tab}>
          <EventList events={events ?? []} logsOnly={tab === "logs"} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
