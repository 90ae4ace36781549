/** A new name applies at once, so it cannot be lost. The server then finds the texts, scripts and tests that follow it. */
import { t } from "i18next";
import { produce } from "immer";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { applyChange, changedPlaces, fits, type Place } from "../draft/changes";
import { flowFile, SETTINGS_FILE, type Files } from "../draft/files";
import { same } from "../draft/objects";
import { allForms, allNodes, fieldNames } from "../draft/references";
import { serial } from "../draft/serial";
import { showReport, useOverlays } from "../palette/store";
import type { OpenBot } from "../workspace/openBots";

export type Renamed = Omit<Schemas["Renaming"], "old" | "new">;

interface Job {
  bot: OpenBot;
  what: Renamed;
  from: string;
  to: string;
  /** The draft just before the new name. */
  before: Files;
  updated: Place[];
}

/** An edit made while the server was asked is no reason to give up at once. */
const MAX_ROUNDS = 3;
const inTurn = serial();

/** Those that texts have not followed yet, as after a name that nothing can refer to. */
const unfinished = new Set<Job>();

const NAMES: Record<Renamed["kind"], (files: Files) => string[]> = {
  flow: ({ flows }) => Object.keys(flows),
  node: (files) => allNodes(files).map(({ id }) => id),
  intent: ({ settings }) => (settings.intents ?? []).map(({ name }) => name),
  slot: (files) => [...fieldNames(allForms(files)), ...(files.settings.slots ?? []).map(({ name }) => name)],
};

/** Whether these files have the new name. It counts, since the form or flow around it may be renamed next. */
function holds({ what, to, before }: Job, files: Files) {
  const count = (among: Files) => NAMES[what.kind](among).filter((name) => name === to).length;
  return count(files) > count(before);
}

/** The changes go into every step since the new name, so that one undo takes back both, whatever came between. */
function amend(job: Job, changes: Schemas["TextChange"][]) {
  const change = produce((files: Files) => changes.forEach((one) => applyChange(files, one)));
  const followed = (files: Files) => (holds(job, files) ? change(files) : files);
  job.bot.draft.setState(({ past, files, future }) => ({
    past: past.map((step, index) => (index > past.indexOf(job.before) ? followed(step) : step)),
    files: followed(files),
    future: future.map(followed),
  }));
  void job.bot.draft.save();
}

/** Resolves to the places that did not follow. */
async function follow(job: Job, round = 1): Promise<Schemas["Leftover"][]> {
  const { id, draft } = job.bot;
  if (!(await draft.save())) throw new Error(draft.getState().saveError ?? t("report.notSaved"));
  const body = { ...job.what, old: job.from, new: job.to };
  const { changes, left, refused } = await unwrap(
    api.POST("/api/editor/bots/{bot}/draft/renamings", { ...forBot(id), body }),
  );
  if (!unfinished.has(job)) return [];
  const missed = changes.filter((change) => !fits(draft.getState().files, change));
  if (changes.length) amend(job, changes);
  job.updated.push(...changes.filter((change) => !missed.includes(change)));
  if (missed.length && round < MAX_ROUNDS) return follow(job, round + 1);
  if (!refused) unfinished.delete(job);
  return [...left, ...missed.map((change) => ({ ...change, reason: t("report.editedMeanwhile") }))];
}

/** One entry for each node or file, at its first change. */
const oneEach = (places: Place[]) =>
  [...new Map(places.toReversed().map((place) => [`${place.file} ${place.node ?? ""}`, place])).values()].reverse();

/** A page that closes now would leave texts with the old name, and no report of it. */
const askBeforeLeaving = (event: Event) => event.preventDefault();

async function finish(job: Job) {
  if (!unfinished.has(job)) return;
  const title = t("report.renamed", { old: job.from, new: job.to });
  const applies = (files: Files) => holds(job, files);
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    const left = await follow(job);
    if (job.updated.length || left.length) showReport({ title, applies, updated: oneEach(job.updated), left });
    else if (useOverlays.getState().report?.title === title) showReport(undefined);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const retry = () => void inTurn(() => finish(job));
    showReport({ title, applies, error: t("report.notFollowed", { cause }), retry });
  } finally {
    removeEventListener("beforeunload", askBeforeLeaving);
  }
}

/** Returns the name that texts still have. Unfinished jobs in a renamed flow or form move along with it. */
function takeOver(bot: OpenBot, what: Renamed, from: string, to: string, before: Files): string {
  let inTexts = from;
  for (const job of [...unfinished].filter((other) => other.bot === bot)) {
    const { flow, form } = job.what;
    if (same(job.what, what) && job.to === from && holds(job, before)) {
      unfinished.delete(job);
      inTexts = job.from;
    } else if (what.kind === "flow" && flow === from) job.what = { ...job.what, flow: to };
    else if (what.kind === "node" && flow === what.flow && form === from) job.what = { ...job.what, form: to };
  }
  return inTexts;
}

/** `edit` changes the name in the draft, along with the settings that hold nothing but that name. */
export function rename(bot: OpenBot, what: Renamed, from: string, to: string, edit: () => void) {
  const before = bot.draft.getState().files;
  edit();
  // That the renamed thing itself has changed is no news, nor that edges follow their node.
  const home = what.flow ? { file: flowFile(what.flow), node: what.form } : { file: SETTINGS_FILE };
  const changed = what.kind === "node" ? [] : changedPlaces(before, bot.draft.getState().files);
  const updated = changed.filter((place) => what.kind === "flow" || !same(place, home));
  const job = { bot, what, from: takeOver(bot, what, from, to, before), to, before, updated };
  if (!job.from || job.from === to) return;
  unfinished.add(job);
  void inTurn(() => finish(job));
}
