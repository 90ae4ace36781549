/** What a step has asked of the model, of a script and of the web. */
import { Text } from "@mantine/core";
import { IconCode, IconSparkles, IconWorld } from "@tabler/icons-react";
import { t } from "i18next";
import type { ReactNode } from "react";
import type { Schemas } from "../../api/types";
import { ScriptLink } from "../links";
import { Block, Cost, Fold, Item, Json, Pairs } from "./parts";
import { tokensOf } from "./steps";

function ToolCalls({ calls }: { calls: Schemas["ToolCall"][] }) {
  return calls.map((call, index) => (
    <code key={index}>
      {call.name}({call.arguments})
    </code>
  ));
}

export function ModelCall({ event }: { event: Schemas["ModelCallEvent"] }) {
  const { prompt, messages, functions, text, tool_calls, milliseconds, connection, model, fell_back } = event.payload;
  const request = messages.length ? messages : [{ role: "system", content: prompt, tool_calls: [] }];
  return (
    <Item
      icon={IconSparkles}
      title={t("chat.cause.model")}
      cost={<Cost milliseconds={milliseconds} tokens={tokensOf([event])} />}
    >
      {model && connection && (
        <Text size="xs" c="dimmed">
          {t(fell_back ? "model.byFallback" : "model.by", { model, connection })}
        </Text>
      )}
      {fell_back && <Block label={t("model.fellBack")}>{fell_back}</Block>}
      <Fold title={t("chat.cause.prompt", { count: request.length })}>
        {request.map(({ role, content, tool_calls }, index) => (
          <Block key={index} label={role}>
            {content}
            <ToolCalls calls={tool_calls} />
          </Block>
        ))}
        {functions.length > 0 && (
          <Block label={t("chat.cause.functions")}>
            <code>{functions.join(", ")}</code>
          </Block>
        )}
      </Fold>
      {text && <Block label={t("chat.cause.wrote")}>{text}</Block>}
      {tool_calls.length > 0 && (
        <Block label={t("chat.cause.toolCalls", { count: tool_calls.length })}>
          <ToolCalls calls={tool_calls} />
        </Block>
      )}
    </Item>
  );
}

const PROCESSORS: Schemas["ScriptRun"]["kind"][] = ["default", "stream", "advanced_stream", "agent"];

export function ScriptRun({ run }: { run: Schemas["ScriptRun"] }) {
  const { kind, script, field, input, outcome, result, message, milliseconds } = run;
  const accepted = outcome === "returned" && kind.endsWith("validator");
  const values = (["input", "result"] as const).flatMap((key): [string, ReactNode][] =>
    run[key] === null ? [] : [[t(`chat.cause.${key}`), <Json value={run[key]} />]],
  );
  const verdict = accepted ? t("chat.cause.accepted") : outcome !== "returned" && t(`chat.cause.outcomes.${outcome}`);
  const isBad = outcome === "rejected" || outcome === "failed";
  return (
    <Item
      icon={IconCode}
      tone={isBad ? "bad" : accepted ? "good" : undefined}
      title={
        <>
          {t(`chat.cause.kinds.${kind}`)} <ScriptLink script={script} />
          {field && ` · ${field}`}
        </>
      }
      cost={<Cost milliseconds={milliseconds} />}
    >
      {verdict && <strong>{message ? `${verdict}: ${message}` : verdict}</strong>}
      {PROCESSORS.includes(kind) ? (
        values.length > 0 && (
          <Fold title={t(input === null ? "chat.cause.result" : "chat.cause.values")}>
            <Pairs pairs={values} />
          </Fold>
        )
      ) : (
        <Pairs pairs={JSON.stringify(input) === JSON.stringify(result) ? values.slice(0, 1) : values} />
      )}
    </Item>
  );
}

export function RawAnswer({ call: { text, truncated } }: { call: Schemas["HttpCall"] }) {
  return (
    text && (
      <Fold title={t(truncated ? "chat.cause.answerCut" : "chat.cause.answer")}>
        <Block>
          <code>{text}</code>
        </Block>
      </Fold>
    )
  );
}

export function HttpCall({ call }: { call: Schemas["HttpCall"] }) {
  const { method, url, status, milliseconds } = call;
  return (
    <Item
      icon={IconWorld}
      tone={status >= 200 && status < 300 ? "good" : "bad"}
      title={`${method} ${url}`}
      cost={<Cost milliseconds={milliseconds} />}
    >
      <strong>{t("chat.cause.status", { status })}</strong>
      <RawAnswer call={call} />
    </Item>
  );
}
