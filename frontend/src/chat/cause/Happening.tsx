import {
  IconAlarm,
  IconAlertCircle,
  IconArrowsDiff,
  IconArrowsSplit,
  IconBan,
  IconBook2,
  IconForms,
  IconHandStop,
  IconHeadset,
  IconMessage,
  IconTarget,
  IconTerminal2,
  IconUser,
  IconVariable,
} from "@tabler/icons-react";
import { t } from "i18next";
import type { ReactNode } from "react";
import type { ChatEvent, Schemas } from "../../api/types";
import { UsedList } from "../../knowledge/Passages";
import { FlowLink } from "../../workspace/FlowLink";
import { plainText } from "../conversation";
import { Deed } from "../Entries";
import { LogLine } from "../LogLine";
import { reminderText } from "../reminders";
import WordDiff from "../../ui/WordDiff";
import { HttpCall, ModelCall, ScriptRun } from "./calls";
import { Block, Cost, Item, Json, Pairs } from "./parts";
import { ServerCall } from "./ServerCall";

function Branch({ taken: { failed, when, next }, flow }: { taken: Schemas["BranchTaken"]; flow?: string }) {
  const tried = [...failed, ...(when === null ? [] : [when])];
  const target =
    next && flow ? (
      <FlowLink flow={flow} node={next}>
        {next}
      </FlowLink>
    ) : (
      t("chat.cause.endOfFlow")
    );
  return (
    <Item
      icon={IconArrowsSplit}
      title={
        <>
          {t(when === null ? "chat.cause.otherwise" : "chat.cause.branch")} → {target}
        </>
      }
    >
      <Pairs
        pairs={tried.map((condition, index) => [
          t(index < failed.length ? "chat.cause.false" : "chat.cause.true"),
          <code>{condition}</code>,
        ])}
      />
    </Item>
  );
}

/** One event of a step in this flow. */
export function Happening({ event, flow }: { event: ChatEvent; flow?: string }): ReactNode {
  const { type, payload } = event;
  switch (type) {
    case "NodeEnteredEvent":
      return null;
    case "UserMessageEvent":
      return <Item icon={IconUser} title={payload.text} />;
    case "AuthorEvent":
      return <Item icon={IconHandStop} title={<Deed {...payload} />} />;
    case "HandoverEvent":
      return <Item icon={IconHeadset} title={t(`handover.did.${payload.did}`, { agent: payload.agent ?? "" })} />;
    case "ReminderEvent":
      return <Item icon={IconAlarm} title={reminderText(payload)} />;
    case "UnclaimedEvent":
      return <Item icon={IconTarget} title={t("handover.unclaimed")} />;
    case "ConsentEvent":
      return (
        <Item icon={IconUser} title={t("handover.consent")}>
          <Block>{payload.text}</Block>
        </Item>
      );
    case "IntentEvent":
      return (
        <Item icon={IconTarget} title={`${t("chat.cause.intent")} ${t(`chat.understood.${payload.by}`, payload)}`} />
      );
    case "BotMessageEvent":
      return (
        <Item
          icon={IconMessage}
          title={payload.data === undefined ? plainText(payload) : <Json value={payload.data} />}
        >
          <Pairs pairs={payload.buttons.map((button) => [button.title, <code>{button.payload}</code>])} />
        </Item>
      );
    case "MessageAbortedEvent":
      return (
        <Item icon={IconBan} title={t("chat.cause.aborted")}>
          {payload.text && <Block>{payload.text}</Block>}
        </Item>
      );
    case "ModelCallEvent":
      return <ModelCall event={event} />;
    case "ScriptRunEvent":
      return <ScriptRun run={payload} />;
    case "HttpCallEvent":
      return payload.action ? <ServerCall call={payload} /> : <HttpCall call={payload} />;
    case "SearchEvent":
      return (
        <Item
          icon={IconBook2}
          title={
            payload.folder === null ? t("knowledge.searched") : t("knowledge.searchedIn", { folder: payload.folder })
          }
          cost={<Cost milliseconds={payload.milliseconds} />}
        >
          <UsedList found={payload.found} />
        </Item>
      );
    case "BranchTakenEvent":
      return <Branch taken={payload} flow={flow} />;
    case "ReplyChangedEvent":
      return (
        <Item icon={IconArrowsDiff} title={t("chat.cause.changed")}>
          <Block>
            <WordDiff before={payload.written} after={payload.text} />
          </Block>
        </Item>
      );
    case "ValueRefusedEvent":
      return (
        <Item icon={IconBan} tone="bad" title={t(`chat.cause.refused.${payload.reason}`, { field: payload.field })}>
          <strong>{payload.message}</strong>
          {payload.input !== null && <Pairs pairs={[[t("chat.cause.input"), <Json value={payload.input} />]]} />}
        </Item>
      );
    case "SlotsChangedEvent":
      return (
        <Item
          icon={IconVariable}
          title={<Pairs pairs={Object.entries(payload.slots).map(([name, value]) => [name, <Json value={value} />])} />}
        />
      );
    case "ScriptLogEvent":
      return <Item icon={IconTerminal2} title={<LogLine event={event} />} />;
    case "FailureEvent":
      return <Item icon={IconAlertCircle} tone="bad" title={<LogLine event={event} />} />;
    case "FormEvent":
      return <Item icon={IconForms} title={t(`insights.form.${payload.did}`)} />;
    case "FormValidationSuccessEvent":
      return <Item icon={IconForms} tone="good" title={t("chat.cause.formComplete")} />;
    case "FormValidationErrorEvent":
      return (
        <Item icon={IconForms} tone="bad" title={t("chat.cause.formRejected")}>
          <strong>{payload.validation_status.message}</strong>
        </Item>
      );
  }
}
