import { EmptyState, Loader } from "@mantine/core";
import { IconMessageCircle } from "@tabler/icons-react";
import { t } from "i18next";
import { memo } from "react";
import { Notice } from "../ui/Notice";
import { useBot, useChat } from "../workspace/context";
import { ProblemList } from "../workspace/Problems";
import classes from "./chat.module.css";
import { buttonTitle, payloadsOf } from "./conversation";
import { Bubble, Entries } from "./Entries";
import { Messages } from "./Messages";
import { changedFrom } from "./rerun";
import { useFollow } from "./useFollow";

/** Apart from the running turn, so that a streaming reply draws none of these again. */
const StoredTurns = memo(function StoredTurns() {
  const turns = useChat((state) => state.turns);
  const rerun = useChat((state) => state.rerun);
  const inspected = useChat((state) => state.inspected);
  return (
    <Messages turns={turns} actions={useBot().chat} inspected={inspected} before={(turn) => changedFrom(rerun, turn)} />
  );
});

function UnstoredTurns() {
  const { chat } = useBot();
  const queue = useChat((state) => state.queue);
  const running = useChat((state) => state.running);
  const turns = useChat((state) => state.turns);
  const message = running && payloadsOf(running.events, "UserMessageEvent")[0];
  const [first, ...later] = queue.map(({ id, request }, index) => {
    if (request.type !== "message") return null;
    const text = (index === 0 && message?.text) || request.text;
    return <Bubble key={id} from="user" content={{ text: buttonTitle(turns.at(-1), text) ?? text }} />;
  });
  if (!queue.length && !running) return null;
  return (
    <div className={classes.turn}>
      {first}
      {running && (
        <Entries events={running.events.filter((event) => event.type !== "UserMessageEvent")} actions={chat} />
      )}
      {running?.partial ? (
        <Bubble from="bot" content={running.partial} state="partial" />
      ) : (
        <Loader type="dots" size="sm" color="gray" ml="xs" aria-hidden />
      )}
      {later}
    </div>
  );
}

export function Transcript() {
  const refusal = useChat((state) => state.refusal);
  const busy = useChat((state) => state.queue.length > 0 || state.connection === "connecting");
  const isEmpty = useChat((state) => !state.turns.length);
  const latest = useChat((state) => state.queue.at(-1)?.id);
  const { content, ...box } = useFollow(latest);
  return (
    <div {...box} className={classes.transcript} role="log" aria-label={t("chat.transcript")} aria-busy={busy}>
      <div ref={content} className={classes.turns}>
        {isEmpty && !busy && !refusal && (
          <EmptyState
            my="auto"
            size="sm"
            icon={<IconMessageCircle />}
            title={t("chat.empty")}
            description={t("chat.emptyHint")}
          />
        )}
        <StoredTurns />
        <UnstoredTurns />
        {refusal && (
          <div>
            <Notice tone="error">{refusal.detail}</Notice>
            {!!refusal.problems?.length && <ProblemList problems={refusal.problems} />}
          </div>
        )}
      </div>
    </div>
  );
}
