import { t } from "i18next";
import { memo } from "react";
import type { ChatEvent } from "../api/types";
import classes from "./Details.module.css";
import { ScriptLink } from "./ScriptLink";

function gist({ type, payload }: ChatEvent): string {
  switch (type) {
    case "UserMessageEvent":
    case "MessageAbortedEvent":
      return payload.text;
    case "BotMessageEvent":
      return payload.data === undefined ? payload.text : JSON.stringify(payload.data);
    case "IntentEvent":
      return t(`chat.understood.${payload.by}`, { intent: payload.intent });
    case "HttpCallEvent":
      return t("chat.httpCall", { ...payload });
    case "NodeEnteredEvent":
      return `${payload.flow} › ${payload.node}`;
    case "SlotsChangedEvent":
      return Object.keys(payload.slots).join(", ");
    case "ScriptLogEvent":
    case "FailureEvent":
      return payload.message;
    case "ModelCallEvent":
      return t("chat.milliseconds", { milliseconds: payload.milliseconds });
    case "ScriptRunEvent":
      return payload.script;
    case "ValueRefusedEvent":
      return payload.field;
    case "BranchTakenEvent":
      return payload.next ?? "";
    case "AuthorEvent":
      return payload.did;
    case "FormValidationSuccessEvent":
    case "FormValidationErrorEvent":
      return payload.form_name;
  }
}

export const EventRow = memo(function EventRow({ event }: { event: ChatEvent }) {
  return (
    <details className={classes.event}>
      <summary>
        <strong>{event.type.replace(/Event$/, "")}</strong> {gist(event)}
      </summary>
      <pre>{JSON.stringify(event.payload, null, 2)}</pre>
    </details>
  );
});

export function LogRow({
  event: { type, payload },
}: {
  event: Extract<ChatEvent, { type: "ScriptLogEvent" | "FailureEvent" }>;
}) {
  const level = type === "FailureEvent" ? "ERROR" : payload.level;
  return (
    <div className={classes.log}>
      <strong data-level={level}>{level}</strong>{" "}
      {payload.script && <ScriptLink script={payload.script} line={payload.line} />}
      <pre>{(type === "FailureEvent" && payload.traceback) || payload.message}</pre>
    </div>
  );
}
