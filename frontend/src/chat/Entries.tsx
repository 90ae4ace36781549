/** What the transcript shows of a turn's events. */
import { Button, Group } from "@mantine/core";
import { IconArrowBackUp, IconListSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { Fragment, type MouseEvent, type PropsWithChildren } from "react";
import type { ChatEvent, Schemas } from "../api/types";
import { Sources } from "../knowledge/Sources";
import { ConnectLink } from "../model/ConnectLink";
import { Notice } from "../ui/Notice";
import { once } from "../ui/once";
import { useBot, useChat } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import classes from "./chat.module.css";
import { payloadsOf, slotText, type Content, type Turn } from "./conversation";
import { PlaceLink, ScriptLink } from "./links";

function FailureNotice({ failure }: { failure: Schemas["Failure"] }) {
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
  content: Content;
  state?: "partial" | "stopped";
}

export function Bubble({ from, content: { text, data }, state }: BubbleProps) {
  return (
    <p className={classes.bubble} data-from={from} data-state={state}>
      {data === undefined ? text : <code>{JSON.stringify(data, null, 2)}</code>}
    </p>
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

function Buttons({ buttons }: Pick<Schemas["BotMessage"], "buttons">) {
  const { chat } = useBot();
  return (
    <Group gap={4}>
      {buttons.map(({ title, payload }, index) => (
        <Button
          key={index}
          variant="default"
          size="compact-sm"
          radius="xl"
          fz="xs"
          fw={500}
          px="sm"
          onClick={once(() => chat.send(payload))}
        >
          {title}
        </Button>
      ))}
    </Group>
  );
}

/** Plain buttons with a title: a long chat has hundreds of them. */
function Inspectable({
  turn,
  event,
  rewinds,
  children,
}: PropsWithChildren<{ turn: Turn; event: number; rewinds: boolean }>) {
  const { chat } = useBot();
  const isInspected = useChat(({ inspected }) => inspected?.turn === turn.number && inspected.event === event);
  const toggle = () => chat.inspect(isInspected ? null : { turn: turn.number, event });

  function onClick({ target }: MouseEvent) {
    if (!(target as Element).closest("a, button") && getSelection()?.isCollapsed) toggle();
  }

  return (
    <div
      className={classes.entry}
      data-own={rewinds || undefined}
      data-inspected={isInspected || undefined}
      onClick={onClick}
    >
      {children}
      <span className={classes.tools}>
        <button type="button" title={t("chat.cause.show")} aria-expanded={isInspected} onClick={toggle}>
          <IconListSearch size={14} />
        </button>
        {rewinds && (
          <button type="button" title={t("chat.rewind")} onClick={once(() => void chat.rewind(turn))}>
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
    default:
      return null;
  }
}

/** Without `turn`, it is still running. */
export function Entries({ events, turn, button }: { events: ChatEvent[]; turn?: Turn; button?: string }) {
  const wasStopped = payloadsOf(events, "AuthorEvent").some(({ did }) => did === "stop");
  return events.map((event, index) => {
    const entry = entryOf(event, button, wasStopped);
    if (!entry) return null;
    const beganTurn =
      event.type === "UserMessageEvent" || (event.type === "AuthorEvent" && event.payload.did !== "stop");
    return (
      <Fragment key={index}>
        {turn ? (
          <Inspectable turn={turn} event={index} rewinds={beganTurn}>
            {entry}
          </Inspectable>
        ) : (
          entry
        )}
        {event.type === "BotMessageEvent" && event.payload.sources && <Sources sources={event.payload.sources} />}
        {event.type === "BotMessageEvent" && event.payload.buttons.length > 0 && (
          <Buttons buttons={event.payload.buttons} />
        )}
      </Fragment>
    );
  });
}
