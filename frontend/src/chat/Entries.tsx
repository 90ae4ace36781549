/** What the transcript shows of a turn's events. */
import { Button, Group } from "@mantine/core";
import { IconArrowBackUp, IconHeadset, IconListSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { Fragment, use, type MouseEvent, type PropsWithChildren } from "react";
import type { ChatEvent, Schemas } from "../api/types";
import { Sources } from "../knowledge/Sources";
import { ConnectLink } from "../model/ConnectLink";
import { Notice } from "../ui/Notice";
import { once } from "../ui/once";
import { BotContext } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import classes from "./chat.module.css";
import { payloadsOf, slotText, type Content, type Turn } from "./conversation";
import { PlaceLink, ScriptLink } from "./links";
import { reminderText } from "./reminders";
import { Said } from "./Said";

export interface Inspected {
  turn: number;
  event: number;
}

/** What can be done with a conversation. What is left out is not offered. */
export interface Actions {
  send?: (payload: string) => void;
  inspect?: (event: Inspected | null) => void;
  rewind?: (turn: Turn) => unknown;
}

function FailureNotice({ failure }: { failure: Schemas["Failure"] }) {
  if (!use(BotContext)) return <Notice tone="error">{failure.message}</Notice>;
  if (failure.cause === "no_model") {
    return (
      <Notice>
        {t("chat.noModel")} <ConnectLink />
      </Notice>
    );
  }
  return (
    <Notice tone="error">
      {failure.message} {failure.script && <ScriptLink script={failure.script} line={failure.line} />}
      {(failure.cause === "http" || failure.cause === "gave_up") && failure.place && (
        <div>
          <FlowLink {...failure.place}>{t(`chat.causes.${failure.cause}`, { node: failure.place.node })}</FlowLink>
        </div>
      )}
    </Notice>
  );
}

interface BubbleProps {
  from: "user" | "bot";
  content: Content & { human?: boolean };
  state?: "partial" | "stopped";
}

export function Bubble({ from, content, state }: BubbleProps) {
  const { text, human } = content;
  return (
    <div className={classes.bubble} data-from={from} data-state={state} data-human={human || undefined}>
      {human && (
        <small className={classes.human}>
          <IconHeadset size={12} /> {t("chat.human")}
        </small>
      )}
      {from === "bot" ? <Said content={content} partial={state === "partial"} /> : text}
    </div>
  );
}

export function Deed({ did, slots, place }: Schemas["Intervention"]) {
  if (did === "stop") return t("chat.deeds.stop");
  if (did === "start_at" && place) {
    return (
      <>
        {t("chat.deeds.start")} <PlaceLink {...place} />
      </>
    );
  }
  return Object.entries(slots).map(([name, value]) =>
    value === null ? t("chat.deeds.clear", { name }) : t("chat.deeds.set", { name, value: slotText(value) }),
  );
}

function Buttons({ buttons, send }: Pick<Schemas["BotMessage"], "buttons"> & Pick<Actions, "send">) {
  return (
    <Group gap={4}>
      {buttons.map(({ title, payload }, index) =>
        !send ? (
          <span key={index} className={classes.offered}>
            {title}
          </span>
        ) : (
          <Button
            key={index}
            variant="default"
            size="compact-sm"
            radius="xl"
            fz="xs"
            fw={500}
            px="sm"
            onClick={once(() => send(payload))}
          >
            {title}
          </Button>
        ),
      )}
    </Group>
  );
}

interface InspectableProps {
  isInspected: boolean;
  isOwn: boolean;
  toggle: () => void;
  rewind?: () => void;
}

/** Plain buttons with a title: a long chat has hundreds of them. */
function Inspectable({ isInspected, isOwn, toggle, rewind, children }: PropsWithChildren<InspectableProps>) {
  function onClick({ target }: MouseEvent) {
    if (!(target as Element).closest("a, button") && getSelection()?.isCollapsed) toggle();
  }

  return (
    <div
      className={classes.entry}
      data-own={isOwn || undefined}
      data-inspected={isInspected || undefined}
      onClick={onClick}
    >
      {children}
      <span className={classes.tools}>
        <button type="button" title={t("chat.cause.show")} aria-expanded={isInspected} onClick={toggle}>
          <IconListSearch size={14} />
        </button>
        {isOwn && rewind && (
          <button type="button" title={t("chat.rewind")} onClick={once(rewind)}>
            <IconArrowBackUp size={14} />
          </button>
        )}
      </span>
    </div>
  );
}

function entryOf({ type, payload }: ChatEvent, button: string | undefined, wasStopped: boolean) {
  switch (type) {
    case "UserMessageEvent":
      return <Bubble from="user" content={{ text: button ?? payload.text }} />;
    case "BotMessageEvent":
      return <Bubble from="bot" content={payload} />;
    case "MessageAbortedEvent":
      return wasStopped && payload.text && <Bubble from="bot" content={payload} state="stopped" />;
    case "FailureEvent":
      return <FailureNotice failure={payload} />;
    case "AuthorEvent":
      return (
        <p className={classes.deed}>
          <Deed {...payload} />
        </p>
      );
    case "HandoverEvent":
      return <p className={classes.deed}>{t(`handover.did.${payload.did}`, { agent: payload.agent ?? "" })}</p>;
    case "ReminderEvent":
      return <p className={classes.deed}>{reminderText(payload)}</p>;
    case "ConsentEvent":
      return <p className={classes.deed}>{t("handover.consent")}</p>;
    default:
      return null;
  }
}

interface EntriesProps {
  events: ChatEvent[];
  /** Without it, the turn is still running. */
  turn?: Turn;
  actions?: Actions;
  inspected?: number;
  button?: string;
}

export function Entries({ events, turn, actions: { send, inspect, rewind } = {}, inspected, button }: EntriesProps) {
  const wasStopped = payloadsOf(events, "AuthorEvent").some(({ did }) => did === "stop");
  return events.map((event, index) => {
    const entry = entryOf(event, button, wasStopped);
    if (!entry) return null;
    const beganTurn =
      event.type === "UserMessageEvent" || (event.type === "AuthorEvent" && event.payload.did !== "stop");
    return (
      <Fragment key={index}>
        {turn && inspect ? (
          <Inspectable
            isInspected={inspected === index}
            isOwn={beganTurn}
            toggle={() => inspect(inspected === index ? null : { turn: turn.number, event: index })}
            rewind={rewind && (() => void rewind(turn))}
          >
            {entry}
          </Inspectable>
        ) : (
          entry
        )}
        {event.type === "BotMessageEvent" && event.payload.sources && <Sources sources={event.payload.sources} />}
        {event.type === "BotMessageEvent" && event.payload.buttons.length > 0 && (
          <Buttons buttons={event.payload.buttons} send={send} />
        )}
      </Fragment>
    );
  });
}
