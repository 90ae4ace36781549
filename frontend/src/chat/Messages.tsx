/** The stored turns of any conversation. It needs no store, and no workspace around it. */
import { t } from "i18next";
import { memo } from "react";
import { lazily } from "../ui/lazily";
import { formatTime } from "../ui/time";
import classes from "./chat.module.css";
import { buttonsOf, payloadsOf, replyOf, type Turn } from "./conversation";
import { Entries, type Actions, type Inspected } from "./Entries";

const WordDiff = lazily(() => import("../ui/WordDiff"));

interface TurnProps {
  turn: Turn;
  actions?: Actions;
  /** The position of the event whose cause is shown. */
  inspected?: number;
  /** The title of the button that sent the turn's message. */
  button?: string;
  before?: string;
  /** Shown above it. */
  time?: string;
}

const TurnView = memo(function TurnView({ turn, before, time, ...shown }: TurnProps) {
  return (
    <div className={classes.turn} data-turn={turn.number}>
      {time && <time className={classes.time}>{formatTime(time)}</time>}
      <Entries events={turn.events} turn={turn} {...shown} />
      {before !== undefined && (
        <figure className={classes.changed}>
          <figcaption>{t("chat.rerun.differs")}</figcaption>
          <WordDiff before={before} after={replyOf(turn)} />
        </figure>
      )}
    </div>
  );
});

/** For each turn, the title of the button that sent its message. In one pass, since a chat can be long. */
function pressedButtons(turns: Turn[]) {
  const titles = new Map<string | undefined, string>();
  return turns.map((turn) => {
    const pressed = titles.get(payloadsOf(turn.events, "UserMessageEvent")[0]?.text);
    for (const { payload, title } of buttonsOf(turn)) titles.set(payload, title);
    return pressed;
  });
}

const PAUSE_MS = 120_000;

function timeAfterPause({ at }: Turn, previous?: Turn) {
  return at && !(previous?.at && Date.parse(at) - Date.parse(previous.at) < PAUSE_MS) ? at : undefined;
}

interface Props {
  turns: Turn[];
  /** Keep this object the same, or every turn is drawn again. */
  actions?: Actions;
  inspected?: Inspected | null;
  /** The other reply that the bot once gave in a turn. */
  before?: (turn: Turn) => string | undefined;
}

export function Messages({ turns, actions, inspected, before }: Props) {
  const pressed = pressedButtons(turns);
  return (
    <div className={classes.messages}>
      {turns.map((turn, index) => (
        <TurnView
          key={turn.number}
          turn={turn}
          actions={actions}
          inspected={inspected?.turn === turn.number ? inspected.event : undefined}
          button={pressed[index]}
          before={before?.(turn)}
          time={timeAfterPause(turn, turns[index - 1])}
        />
      ))}
    </div>
  );
}
