/** A call of the action server. Its answer is whatever that server wrote, and may have been cut off. */
import { IconServerBolt } from "@tabler/icons-react";
import { t } from "i18next";
import type { ReactNode } from "react";
import type { Schemas } from "../../api/types";
import { RawAnswer } from "./calls";
import { Block, Cost, Item, Json, Pairs } from "./parts";

type Fields = Record<string, unknown>;

const REJECTED = 400;
const isFields = (value: unknown): value is Fields => !!value && typeof value === "object";

function listIn(answer: string, key: string): Fields[] {
  try {
    return ((JSON.parse(answer) as Fields)[key] as unknown[]).filter(isFields);
  } catch {
    return [];
  }
}

/** The SDK sends every key, most of them empty. */
const saysSomething = ([, value]: [string, unknown]) =>
  value !== null && !(isFields(value) && !Object.keys(value).length);

function eventPair({ event, name, ...others }: Fields): [string, ReactNode] {
  if (event === "slot") return [String(name), <Json value={others.value ?? null} />];
  const details = Object.entries(others).filter((entry) => entry[0] !== "timestamp" && saysSomething(entry));
  return [
    String(event),
    <>
      {typeof name === "string" && `${name} `}
      {details.length > 0 && <Json value={Object.fromEntries(details)} />}
    </>,
  ];
}

function Message({ message: { text, ...others } }: { message: Fields }) {
  // `template` is the older name of `response`, and comes along with it.
  const parts = Object.entries(others).filter(
    (entry) => saysSomething(entry) && !(entry[0] === "template" && others.response),
  );
  return (
    <Block label={t("response.text")}>
      {typeof text === "string" && text}
      <Pairs pairs={parts.map(([key, value]) => [key, typeof value === "string" ? value : <Json value={value} />])} />
    </Block>
  );
}

export function ServerCall({ call }: { call: Schemas["HttpCall"] }) {
  const { action, status, milliseconds, text } = call;
  const events = listIn(text, "events");
  const groups = {
    slots: events.filter(({ event }) => event === "slot"),
    events: events.filter(({ event }) => event !== "slot"),
  };
  return (
    <Item
      icon={IconServerBolt}
      tone={status === 200 ? "good" : status === REJECTED ? undefined : "bad"}
      title={
        <>
          {t("kinds.server_action")} <code>{action}</code>
        </>
      }
      cost={<Cost milliseconds={milliseconds} />}
    >
      {status !== 200 && (
        <strong>{status === REJECTED ? t("actionServer.rejected") : t("chat.cause.status", { status })}</strong>
      )}
      {listIn(text, "responses").map((message, index) => (
        <Message key={index} message={message} />
      ))}
      {(["slots", "events"] as const).map(
        (key) =>
          groups[key].length > 0 && (
            <Block key={key} label={t(`actionServer.${key}`)}>
              <Pairs pairs={groups[key].map(eventPair)} />
            </Block>
          ),
      )}
      <RawAnswer call={call} />
    </Item>
  );
}
