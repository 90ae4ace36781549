import { IconAlertTriangle, IconCircleCheck, IconClockPause, IconCircleX } from "@tabler/icons-react";
import { t } from "i18next";
import { useMemo, useState } from "react";
import type { Schemas } from "../api/types";
import classes from "./chunks.module.css";
import { ChunksInAndOut } from "./ChunksInAndOut";
import { CutMap } from "./CutMap";

type Results = Schemas["ChunkResults"];
/** A position, or one of the other ways of cutting. */
type Choice = number | "uncut" | "by_character" | "by_word";

const ICONS = { good: IconCircleCheck, warning: IconAlertTriangle, bad: IconCircleX, held: IconClockPause };
const TONES = { same: "good", differs: "warning", loses_tail: "bad", crashed: "bad" } as const;
const CONTEXT_CHARACTERS = 16;

interface Finding {
  tone: keyof typeof ICONS;
  text: string;
  /** Each click shows the next of these. */
  shows: Choice[];
}

function findingsOf(results: Results, length: number): Finding[] {
  const { at_each_position: cuts, lost_from: lostFrom, held } = results;
  const findings: Finding[] = [];
  if (lostFrom !== null) {
    findings.push({ tone: "bad", text: t("trials.chunks.lost", { count: length - lostFrom }), shows: ["uncut"] });
  }
  for (const verdict of ["crashed", "loses_tail", "differs", "same"] as const) {
    const shows = cuts.filter((cut) => cut.verdict === verdict).flatMap((cut) => cut.cuts);
    if (!shows.length || (verdict === "same" && shows.length < cuts.length)) continue;
    const text = t(`trials.chunks.cuts.${verdict}`, { count: shows.length, all: cuts.length });
    findings.push({ tone: TONES[verdict], text, shows });
  }
  for (const way of ["by_character", "by_word"] as const) {
    const verdict = results[way]?.verdict;
    const text = verdict && `${t(`trials.chunks.${way}`)}: ${t(`trials.chunks.verdicts.${verdict}`)}`;
    if (verdict && text) findings.push({ tone: TONES[verdict], text, shows: [way] });
  }
  const most = Math.max(0, ...held);
  if (most) {
    const position = held.indexOf(most) + 1;
    const shows = [position < length ? position : ("by_character" as const)];
    findings.push({ tone: "held", text: t("trials.chunks.holds", { count: most }), shows });
  } else if (held.length && lostFrom === null) {
    findings.push({ tone: "good", text: t("trials.chunks.holdsNothing"), shows: ["by_character"] });
  }
  return findings;
}

/** How much waits at that position when the reply comes character by character, and until when. */
function waitingAt(position: number, { held, released }: Results, characters: string[]) {
  const count = held[position - 1];
  if (!count) return undefined;
  const until = Math.max(...released.slice(0, position).map((when) => when ?? 0));
  if (until > characters.length) return t("trials.chunks.waitsToEnd", { count });
  const start = Math.max(until - CONTEXT_CHARACTERS, 0);
  return t("trials.chunks.waits", { count, text: (start ? "…" : "") + characters.slice(start, until).join("") });
}

export function ChunkTester({ sample, results }: { sample: string; results: Results }) {
  // The server counts code points.
  const characters = useMemo(() => Array.from(sample), [sample]);
  const findings = findingsOf(results, characters.length);
  const [picked, pick] = useState<Choice>();
  const choice = picked ?? findings.find(({ tone }) => tone !== "good")?.shows[0];
  const position = typeof choice === "number" ? choice : undefined;
  const chunking = typeof choice === "number" ? results.at_each_position[choice - 1] : choice && results[choice];

  return (
    <section className={classes.tester} aria-label={t("trials.chunks.title")}>
      <ul className={classes.findings}>
        {findings.map(({ tone, text, shows }) => {
          const Glyph = ICONS[tone];
          const next = shows[(shows.findIndex((shown) => shown === choice) + 1) % shows.length];
          return (
            <li key={text}>
              <button type="button" data-tone={tone} onClick={() => pick(next)}>
                <Glyph size={14} />
                {text}
              </button>
            </li>
          );
        })}
      </ul>
      <CutMap characters={characters} results={results} position={position} onPick={pick} />
      {choice && chunking && (
        <ChunksInAndOut
          title={
            typeof choice === "number" ? t("trials.chunks.cutAt", { count: choice }) : t(`trials.chunks.${choice}`)
          }
          note={
            choice === "uncut"
              ? t("trials.chunks.flushHint")
              : position
                ? waitingAt(position, results, characters)
                : undefined
          }
          characters={characters}
          chunking={chunking}
          uncut={results.uncut}
        />
      )}
    </section>
  );
}
