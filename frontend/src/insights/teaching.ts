/** Making a message an example of a flow or an intent of the draft. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Files } from "../draft/files";
import { own } from "../draft/objects";
import { useBot, useDraft } from "../workspace/context";
import { askAdvice, keyOf } from "./queries";

export interface Target {
  kind: "flow" | "intent";
  name: string;
  description?: string | null;
  examples: string[];
}

export interface Advice {
  canBeExample: boolean;
  exampleOf?: Target;
  likeliest?: Target;
}

/** A flow without a trigger is left out: an example would let users start it. */
function targetsOf({ flows, settings }: Files): Target[] {
  const target = (kind: Target["kind"], name: string, meaning: Partial<Target>) => ({
    kind,
    name,
    description: meaning.description,
    examples: meaning.examples ?? [],
  });
  return [
    ...Object.entries(flows).flatMap(([name, { trigger }]) => (trigger ? [target("flow", name, trigger)] : [])),
    ...(settings.intents ?? []).map((intent) => target("intent", intent.name, intent)),
  ];
}

export function addExample(files: Files, { kind, name }: Target, text: string) {
  const meaning =
    kind === "flow" ? own(files.flows, name)?.trigger : files.settings.intents?.find((intent) => intent.name === name);
  const example = text.replace(/\s+/g, " ");
  if (meaning && !meaning.examples?.includes(example)) meaning.examples = [...(meaning.examples ?? []), example];
}

/** Follows the draft, so that an undo shows too. */
export function useAdvice(texts: string[], enabled: boolean) {
  const { id } = useBot();
  const files = useDraft((state) => state.files);
  const targets = useMemo(() => targetsOf(files), [files]);
  const language = files.settings.language ?? "en";
  const { data, error } = useQuery({
    queryKey: keyOf(id, "advice", texts, targets, language),
    async queryFn() {
      const answers = await askAdvice(id, { texts, targets, language });
      const at = (position: number | null) => (position === null ? undefined : targets[position]);
      const advice = answers.map((one): Advice => ({
        canBeExample: one.can_be_example,
        exampleOf: at(one.example_of),
        likeliest: at(one.likeliest),
      }));
      return new Map(texts.map((text, index) => [text, advice[index]]));
    },
    enabled: enabled && texts.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { targets, advice: data, error };
}
