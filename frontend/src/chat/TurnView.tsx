import { t } from "i18next";
import { memo, Suspense } from "react";
import { lazily } from "../ui/lazily";
import classes from "./chat.module.css";
import { replyOf, type Turn } from "./conversation";
import { Entries } from "./Entries";

const WordDiff = lazily(() => import("../ui/WordDiff"));

interface Props {
  turn: Turn;
  /** The title of the button that sent the turn's message. */
  button?: string;
  /** The other reply that the bot gave before a rerun. */
  before?: string;
}

export const TurnView = memo(function TurnView({ turn, button, before }: Props) {
  return (
    <div className={classes.turn}>
      <Entries events={turn.events} turn={turn} button={button} />
      {before !== undefined && (
        <figure className={classes.changed}>
          <figcaption>{t("chat.rerun.differs")}</figcaption>
          <Suspense>
            <WordDiff before={before} after={replyOf(turn)} />
          </Suspense>
        </figure>
      )}
    </div>
  );
});
