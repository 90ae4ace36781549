/** The conversation's events as they are stored, or only what scripts have logged and what has failed. */
import { Text } from "@mantine/core";
import { t } from "i18next";
import { memo, useState } from "react";
import type { ChatEvent } from "../api/types";
import { isLogged, plainText } from "./conversation";
import classes from "./Details.module.css";
import { LogLine } from "./LogLine";
import { reminderText } from "./reminders";
import { useFollow } from "./useFollow";

const MOST_ROWS = 500;

function gist({ type, payload }: ChatEvent): string {
  switch (type) {
    case "UserMessageEvent":
    case "MessageAbortedEvent":
    case "ReplyChangedEvent":
    case "UnclaimedEvent":
    case "ConsentEvent":
      return payload.text;
    case "BotMessageEvent":
      return plainText(payload);
    case "ReminderEvent":
      return reminderText(payload);
    case "IntentEvent":
      return t(`chat.understood.${payload.by}`, { intent: payload.intent });
    case "HttpCallEvent":
      return payload.action ? `${payload.action} · ${payload.status}` : t("chat.httpCall", { ...payload });
    case "NodeEnteredEvent":
      return `${payload.flow} › ${payload.node}`;
    case "SlotsChangedEvent":
      return Object.keys(payload.slots).join(", ");
    case "ScriptLogEvent":
    case "FailureEvent":
    case "ValueRefusedEvent":
      return payload.message;
    case "SearchEvent":
    case "ModelCallEvent":
      return t("chat.milliseconds", { milliseconds: payload.milliseconds });
    case "ScriptRunEvent":
      return payload.script;
    case "BranchTakenEvent":
      return payload.when ?? t("chat.cause.otherwise");
    case "FormEvent":
    case "HandoverEvent":
    case "AuthorEvent":
      return payload.did;
    case "FormValidationSuccessEvent":
    case "FormValidationErrorEvent":
      return payload.form_name;
  }
}

const EventRow = memo(function EventRow({ event }: { event: ChatEvent }) {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.event} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{event.type.replace(/Event$/, "")}</strong> {gist(event)}
      </summary>
      {open && <pre>{JSON.stringify(event.payload, null, 2)}</pre>}
    </details>
  );
});

export default function EventList({ events, logsOnly }: { events: ChatEvent[]; logsOnly: boolean }) {
  const { content, ...box } = useFollow();
  const rows = logsOnly
    ? events.filter(isLogged).map((event, index) => <LogLine key={index} event={event} className={classes.log} />)
    : events.map((event, index) => <EventRow key={index} event={event} />);
  const none = t(logsOnly ? "chat.noLogs" : "chat.noEvents");
  const hint = rows.length ? rows.length > MOST_ROWS && t("chat.latestOnly", { most: MOST_ROWS }) : none;
  return (
    <div {...box} className={classes.rows}>
      <div ref={content}>
        {hint && (
          <Text size="xs" c="dimmed" px="md" py={4}>
            {hint}
          </Text>
        )}
        {rows.slice(-MOST_ROWS)}
      </div>
    </div>
  );
}
