/** The bot's named responses. */
import type { NamedResponse, Settings } from "../api/types";
import type { Place } from "./changes";
import { flowFile, SETTINGS_FILE, type Files } from "./files";
import { nodesOf } from "./graph";
import { allNodes, allSlots, follow } from "./references";
import { newNamed } from "./slots";

export const responseNamed = ({ responses }: Settings, name: string | null | undefined) =>
  name ? responses?.find((response) => response.name === name) : undefined;

export const newResponse = (stem: string, others: NamedResponse[], text = ""): NamedResponse => ({
  ...newNamed(stem, others),
  variations: [text ? { text } : {}],
});

/** What is sent when no condition holds, or else the first. */
export const usualVariation = (response: NamedResponse | undefined) =>
  response?.variations?.find(({ when }) => !when) ?? response?.variations?.[0];

/** For the intent `faq/hours`, whatever names `answer` sends `answer/hours`. */
const isTopicOf = (name: string, response: string) => response.startsWith(`${name}/`);

export function usesOfResponse({ settings, flows }: Pick<Files, "settings" | "flows">, response: string): Place[] {
  const sends = (name: string | null | undefined) => !!name && (name === response || isTopicOf(name, response));
  const asking = (key: string, slots: { ask_response?: string | null }[] = []) =>
    slots.flatMap((slot, index) => (sends(slot.ask_response) ? [[key, index, "ask_response"]] : []));
  const inFlows = Object.entries(flows).flatMap(([flow, content]) =>
    nodesOf(content).flatMap((node): Place[] => {
      const place = { file: flowFile(flow), node: node.id };
      if (node.type === "form") return asking("fields", node.fields).map((location) => ({ ...place, location }));
      return node.type === "response" && sends(node.response) ? [place] : [];
    }),
  );
  return [...inFlows, ...asking("slots", settings.slots).map((location) => ({ file: SETTINGS_FILE, location }))];
}

export function followResponse(files: Files, from: string, to: string) {
  if (responseNamed(files.settings, from)) return;
  const nodes = allNodes(files).filter((node) => node.type === "response");
  follow(nodes, "response", from, to);
  follow(allSlots(files), "ask_response", from, to);
  for (const topic of files.settings.responses ?? []) {
    if (!isTopicOf(from, topic.name) || topic.name === to) continue;
    const old = topic.name;
    topic.name = to + old.slice(from.length);
    followResponse(files, old, topic.name);
  }
}
