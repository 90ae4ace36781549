import { Button, EmptyState, Group, Loader } from "@mantine/core";
import { IconMessageCircle } from "@tabler/icons-react";
import { t } from "i18next";
import { memo, useMemo } from "react";
import type { Schemas } from "../api/types";
import { ConnectLink } from "../model/ConnectLink";
import { Notice } from "../ui/Notice";
import { useBot, useChat } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import { ProblemList } from "../workspace/Problems";
import classes from "./chat.module.css";
import { transcriptOf, type Content, type Entry } from "./conversation";
import { ScriptLink } from "./ScriptLink";
import { useFollow } from "./useFollow";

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

function Bubble({ from, content: { text, data }, partial }: { from: string; content: Content; partial?: true }) {
  return (
    <p className={classes.bubble} data-from={from} data-partial={partial}>
      {data === undefined ? text : <code>{JSON.stringify(data, null, 2)}</code>}
    </p>
  );
}

const EntryView = memo(function EntryView({ entry }: { entry: Entry }) {
  const { chat } = useBot();
  if (entry.kind === "failure") return <FailureNotice failure={entry.failure} />;
  return (
    <>
      <Bubble from={entry.kind} content={entry} />
      {entry.kind === "bot" && entry.buttons.length > 0 && (
        <Group gap={4}>
          {entry.buttons.map(({ title, payload }, index) => (
            <Button
              key={index}
              variant="default"
              size="compact-sm"
              radius="xl"
              fz="xs"
              fw={500}
              px="sm"
              onClick={() => void chat.send(payload)}
            >
              {title}
            </Button>
          ))}
        </Group>
      )}
    </>
  );
});

export function Transcript() {
  const events = useChat((state) => state.events);
  const partial = useChat((state) => state.partial);
  const refusal = useChat((state) => state.refusal);
  const waiting = useChat((state) => state.busy || state.connection === "connecting");
  const entries = useMemo(() => transcriptOf(events), [events]);
  const sent = entries.filter((entry) => entry.kind === "user").length;
  return (
    <div
      {...useFollow(sent)}
      className={classes.transcript}
      role="log"
      aria-label={t("chat.transcript")}
      aria-busy={waiting}
    >
      {!entries.length && !waiting && !refusal && (
        <EmptyState
          my="auto"
          size="sm"
          icon={<IconMessageCircle />}
          title={t("chat.empty")}
          description={t("chat.emptyHint")}
        />
      )}
      {entries.map((entry, index) => (
        <EntryView key={index} entry={entry} />
      ))}
      {partial && <Bubble from="bot" content={partial} partial />}
      {waiting && !partial && <Loader type="dots" size="sm" color="gray" ml="xs" aria-hidden />}
      {refusal && (
        <div>
          <Notice tone="error">{refusal.detail}</Notice>
          {!!refusal.problems?.length && <ProblemList problems={refusal.problems} />}
        </div>
      )}
    </div>
  );
}
