import { t } from "i18next";
import type { CSSProperties, KeyboardEvent, MouseEvent } from "react";
import type { Schemas } from "../api/types";
import classes from "./chunks.module.css";

interface Props {
  characters: string[];
  results: Schemas["ChunkResults"];
  /** The number of characters before the chosen cut. */
  position: number | undefined;
  onPick: (position: number) => void;
}

/** The sample, with a mark at each cut that changes the result, and below it how much text is waiting. */
export function CutMap({ characters, results, position, onPick }: Props) {
  const { at_each_position: cuts, held, released, lost_from: lostFrom } = results;
  const most = Math.max(1, ...held);
  const pick = (at: number | undefined) =>
    at !== undefined && cuts.length && onPick(Math.min(Math.max(at, 1), cuts.length));
  const now = position ?? 0;

  function onKeyDown(event: KeyboardEvent) {
    const marked = cuts.filter(({ verdict }) => verdict !== "same").flatMap((cut) => cut.cuts);
    const targets: Record<string, number | undefined> = {
      ArrowLeft: now - 1,
      ArrowRight: now + 1,
      ArrowUp: marked.filter((at) => at < now).at(-1),
      ArrowDown: marked.find((at) => at > now),
      Home: 1,
      End: cuts.length,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    pick(targets[event.key]);
  }

  function onClick({ currentTarget, clientX }: MouseEvent, index: number) {
    const { left, width } = currentTarget.getBoundingClientRect();
    pick(clientX < left + width / 2 ? index : index + 1);
  }

  const verdict = cuts[now - 1]?.verdict;
  return (
    <div>
      <div
        className={classes.map}
        role="slider"
        tabIndex={0}
        aria-label={t("trials.chunks.position")}
        aria-valuemin={0}
        aria-valuemax={cuts.length}
        aria-valuenow={now}
        aria-valuetext={
          verdict && `${t("trials.chunks.cutAt", { count: now })}: ${t(`trials.chunks.verdicts.${verdict}`)}`
        }
        onKeyDown={onKeyDown}
      >
        {characters.map((character, index) => (
          <span
            key={index}
            data-cut={cuts[index - 1]?.verdict}
            data-chosen={index === position || undefined}
            data-lost={(lostFrom !== null && index >= lostFrom) || undefined}
            data-waiting={(index < now && (released[index] ?? 0) > now) || undefined}
            style={{ "--held": (held[index] ?? 0) / most } as CSSProperties}
            onClick={(event) => onClick(event, index)}
          >
            {character === "\n" ? "↵\n" : character}
          </span>
        ))}
      </div>
      <p className={classes.legend}>
        {cuts.some((cut) => cut.verdict !== "same") && <span data-key="cut">{t("trials.chunks.legend.cut")}</span>}
        {held.some(Boolean) && <span data-key="held">{t("trials.chunks.legend.held")}</span>}
        {lostFrom !== null && <span data-key="lost">{t("trials.chunks.legend.lost")}</span>}
        <span>{t("trials.chunks.legend.click")}</span>
      </p>
    </div>
  );
}
