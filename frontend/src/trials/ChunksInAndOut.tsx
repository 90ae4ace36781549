import { t } from "i18next";
import type { Schemas } from "../api/types";
import classes from "./chunks.module.css";
import { FailureNotice } from "./Report";
import WordDiff from "../ui/WordDiff";

type Chunking = Schemas["Chunking"];

interface Props {
  title: string;
  note: string | undefined;
  characters: string[];
  chunking: Chunking;
  uncut: Chunking;
}

const MOST_STEPS_UNJOINED = 3;

/** Of many chunks, those that send nothing share a step with the next that does. */
function stepsOf({ cuts, sent }: Chunking, characters: string[]) {
  const steps: { chunks: string[]; sent: string }[] = [];
  for (const [index, start] of [0, ...cuts].entries()) {
    const chunk = characters.slice(start, cuts[index]).join("");
    const waiting = sent.length > MOST_STEPS_UNJOINED && steps.at(-1)?.sent === "" ? steps.pop() : undefined;
    steps.push({ chunks: [...(waiting?.chunks ?? []), chunk], sent: sent[index] ?? "" });
  }
  return [...steps, { chunks: [], sent: sent.at(-1) ?? "" }];
}

const Chunk = ({ text }: { text: string }) => <code className={classes.chunk}>{text.replaceAll("\n", "↵")}</code>;

export function ChunksInAndOut({ title, note, characters, chunking, uncut }: Props) {
  const differs = chunking.verdict === "differs" || chunking.verdict === "loses_tail";
  return (
    <div role="group" aria-label={title} className={classes.detail}>
      <p>
        <b>{title}</b> {note}
      </p>
      <div className={classes.steps} tabIndex={0} role="group" aria-label={t("trials.chunks.steps")}>
        <table>
          <thead>
            <tr>
              <th>{t("trials.chunks.in")}</th>
              <th>{t("trials.chunks.out")}</th>
            </tr>
          </thead>
          <tbody>
            {stepsOf(chunking, characters).map(({ chunks, sent }, index) => (
              <tr key={index}>
                <td>
                  {chunks.length ? chunks.map((text, at) => <Chunk key={at} text={text} />) : t("trials.chunks.end")}
                </td>
                <td>{sent ? <Chunk text={sent} /> : t("trials.chunks.nothing")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <FailureNotice failure={chunking.failure} />
      {differs && (
        <div>
          <b>{t("trials.chunks.compared")}</b>
          <WordDiff before={uncut.sent.join("")} after={chunking.sent.join("")} />
        </div>
      )}
    </div>
  );
}
