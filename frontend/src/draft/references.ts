/** Keeps what refers to something by name right when that is renamed, or removed (`to` is then undefined). */
import type { FormNode, Slot } from "../api/types";
import type { Files } from "./files";
import { formsOf, nodesOf } from "./graph";
import { assign, nonEmpty, own } from "./objects";

export const allNodes = (files: Files) => Object.values(files.flows).flatMap(nodesOf);
export const allForms = (files: Files) => Object.values(files.flows).flatMap(formsOf);
const allTriggers = (files: Files) => Object.values(files.flows).flatMap((flow) => flow.trigger ?? []);
export const fieldNames = (forms: FormNode[]) => forms.flatMap((form) => form.fields ?? []).map(({ name }) => name);

export const allSlots = (files: Files): Slot[] => [
  ...(files.settings.slots ?? []),
  ...allForms(files).flatMap((form) => form.fields ?? []),
];
const allMappings = (files: Files) => allSlots(files).flatMap((slot) => slot.mappings ?? []);

const reasksIn = (files: Files, flow: string) =>
  nodesOf(own(files.flows, flow) ?? {}).filter((node) => node.type === "reask");

/** A name is there twice if both the settings and a flow have it. */
export const intentNames = ({ settings, flows }: Files) => [
  ...(settings.intents ?? []).map(({ name }) => name),
  ...Object.entries(flows).flatMap(([id, flow]) => (flow.trigger ? [id] : [])),
];

/** Only the server knows its actions. These are those that the bot names. */
export function actionNames(files: Files) {
  const names = [
    files.settings.slot_validation_action,
    ...allNodes(files).map((node) => node.type === "server_action" && node.action),
    ...allForms(files).map((form) => form.validation_action),
    ...allSlots(files).flatMap((slot) => [slot.ask_action, ...(slot.mappings ?? []).map(({ action }) => action)]),
  ];
  return [...new Set(names.flatMap((name) => name || []))];
}

/** Each holder has a name, or a list of names, under `key`. */
export function follow<Holder extends object>(holders: Holder[], key: keyof Holder, from: string, to?: string) {
  for (const holder of holders) {
    const value: unknown = holder[key];
    if (value === from) assign<object>(holder, { [key]: to });
    else if (Array.isArray(value) && value.includes(from)) {
      const names = new Set(value.flatMap((name: string) => (name === from ? (to ?? []) : name)));
      assign<object>(holder, { [key]: nonEmpty([...names]) });
    }
  }
}

// Those below run after the change, and leave a name alone that something else still has.

export function followIntent(files: Files, from: string, to?: string) {
  if (intentNames(files).includes(from)) return;
  const options = allNodes(files).flatMap((node) => (node.type === "wait" ? (node.options ?? []) : []));
  follow(options, "intent", from, to);
  follow(allTriggers(files), "intents", from, to);
  follow(allForms(files), "ignored_intents", from, to);
  for (const key of ["intents", "not_intents"] as const) follow(allMappings(files), key, from, to);
}

export function followEntity(files: Files, from: string, to?: string) {
  if (!files.settings.entities?.some(({ name }) => name === from)) follow(allMappings(files), "entity", from, to);
}

export function followLabel(files: Files, entity: string, kind: "role" | "group", from: string, to: string) {
  const mappings = allMappings(files).filter((mapping) => mapping.entity === entity);
  follow(mappings, kind, from, to);
}

export function followForm(files: Files, flow: string, from: string, to: string) {
  follow(reasksIn(files, flow), "form", from, to);
  if (!allForms(files).some(({ id }) => id === from)) follow(allTriggers(files), "form", from, to);
}

export function followField(files: Files, flow: string, form: FormNode, from: string, to?: string) {
  if (fieldNames([form]).includes(from)) return;
  const sources = (form.fields ?? []).flatMap((field) => field.choices_from ?? []);
  follow(sources, "depends_on", from, to);
  // Without its field a trigger would silently apply more widely, so it is left to show as a problem.
  if (to === undefined) return;
  const reasks = reasksIn(files, flow).filter((node) => node.form === form.id);
  follow(reasks, "field", from, to);
  const formsFor = (id: string | null | undefined) => allForms(files).filter((other) => !id || other.id === id);
  const triggers = allTriggers(files).filter((trigger) => !fieldNames(formsFor(trigger.form)).includes(from));
  follow(triggers, "field", from, to);
}

/** What a slot or a field is called until its author names it. No server has heard of that. */
const UNNAMED = /^(?:slot|field)(?:_\d+)?$/;

/** The bot's slot and the fields that its mappings fill are one thing. The action server keeps the name that it knows. */
export function followSlot(files: Files, from: string, to: string, form?: FormNode) {
  const declared = files.settings.slots ?? [];
  if (!form || (form.follows_mappings && declared.some(({ name }) => name === from))) {
    if (!declared.some(({ name }) => name === to)) follow(declared, "name", from, to);
    for (const [id, flow] of Object.entries(files.flows)) {
      for (const other of formsOf(flow).filter((one) => one.follows_mappings && !fieldNames([one]).includes(to))) {
        if (!fieldNames([other]).includes(from)) continue;
        follow(other.fields ?? [], "name", from, to);
        followField(files, id, other, from, to);
      }
    }
  }
  const server = files.settings.action_server;
  if (!server || UNNAMED.test(from) || allSlots(files).some(({ name }) => name === from)) return;
  const theirs = own(server.slot_names ?? {}, from) ?? from;
  const others = Object.entries(server.slot_names ?? {}).filter(([ours]) => ours !== from);
  const entries = theirs === to ? others : [[to, theirs], ...others];
  assign(server, { slot_names: entries.length ? (Object.fromEntries(entries) as Record<string, string>) : undefined });
}
