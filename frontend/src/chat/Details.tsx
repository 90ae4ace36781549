import { Tabs } from "@mantine/core";
import { t } from "i18next";
import { Suspense } from "react";
import { useShallow } from "zustand/shallow";
import { lazily } from "../ui/lazily";
import { useChat } from "../workspace/context";
import { eventsOf, isLogged } from "./conversation";
import classes from "./Details.module.css";
import { Slots } from "./Slots";

const EventList = lazily(() => import("./EventList"));

function TabList() {
  const slots = useChat((state) => Object.keys(state.slots).length);
  const [turns, running] = useChat(useShallow((state) => [state.turns, state.running?.events] as const));
  const events = eventsOf(turns, running);
  const counts = { slots, events: events.length, logs: events.filter(isLogged).length };
  return (
    <Tabs.List>
      {(["slots", "events", "logs"] as const).map((tab) => (
        <Tabs.Tab key={tab} value={tab}>
          {t(`chat.${tab}`)} {counts[tab] > 0 && <small>{counts[tab]}</small>}
        </Tabs.Tab>
      ))}
    </Tabs.List>
  );
}

export function Details() {
  return (
    <Tabs
      defaultValue="slots"
      keepMounted={false}
      classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, panel: classes.panel }}
    >
      <TabList />
      <Tabs.Panel value="slots">
        <Slots />
      </Tabs.Panel>
      {(["events", "logs"] as const).map((tab) => (
        <Tabs.Panel key={tab} value={tab}>
          <Suspense>
            <EventList logsOnly={tab === "logs"} />
          </Suspense>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
