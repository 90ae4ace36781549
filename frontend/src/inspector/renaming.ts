/** A new name applies at once, so it cannot be lost. The server then finds the texts, scripts and tests that follow it. */
import { t } from "i18next";
import { produce } from "immer";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { applyChange, changedPlaces, fits, type Place } from "../draft/changes";
import { flowFile, SETTINGS_FILE, type Files } from "../draft/files";
import { same } from "../draft/objects";
import { allNodes, allSlots } from "../draft/references";
import { serial } from "../draft/serial";
import type { DraftState } from "../draft/state";
import { showReport, useOverlays } from "../palette/store";
import type { OpenBot } from "../workspace/openBots";

export type Renamed = Omit<Schemas["Renaming"], "old" | "new">;

interface Job {
  bot: OpenBot;
  what: Renamed;
  from: string;
  to: string;
  /** How many things had the new name already. */
  namesakes: number;
  /** The draft just before the new name, unless the page has been loaded anew since. */
  before?: Files;
  /** The server has yet to answer. */
  waiting: boolean;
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
  entity: ({ settings }) => (settings.entities ?? []).map(({ name }) => name),
  slot: (files) => allSlots(files).map(({ name }) => name),
};

const countOf = ({ kind }: Renamed, name: string, files: Files) =>
  NAMES[kind](files).filter((other) => other === name).length;

/** Whether these files have the new name. It counts, since the form or flow around it may be renamed next. */
const holds = ({ what, to, namesakes }: Job, files: Files) => countOf(what, to, files) > namesakes;

const waitingIn = (bot: OpenBot) => [...unfinished].filter((job) => job.bot === bot && job.waiting);
const storageKey = (bot: OpenBot) => `renamings/${bot.id}`;

function keepWaiting(bot: OpenBot) {
  const jobs = waitingIn(bot).map(({ what, from, to, namesakes }) => ({ what, from, to, namesakes }));
  sessionStorage.setItem(storageKey(bot), JSON.stringify(jobs));
}

/** The changes go into every step since the new name, so that one undo takes back both, whatever came between. */
function amend(job: Job, changes: Schemas["TextChange"][]) {
  const change = produce((files: Files) => changes.forEach((one) => applyChange(files, one)));
  const followed = (files: Files) => (holds(job, files) ? change(files) : files);
  job.bot.draft.setState(({ past, files, future }) => ({
    past: past.map((step, index) => (!job.before || index > past.indexOf(job.before) ? followed(step) : step)),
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

async function finish(job: Job) {
  if (!unfinished.has(job) || !job.waiting) return;
  const title = t("report.renamed", { old: job.from, new: job.to });
  const applies = (files: Files) => holds(job, files);
  try {
    const left = await follow(job);
    job.waiting = false;
    keepWaiting(job.bot);
    if (job.updated.length || left.length) showReport({ title, applies, updated: oneEach(job.updated), left });
    else if (useOverlays.getState().report?.title === title) showReport(undefined);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const retry = () => void inTurn(() => finish(job));
    showReport({ title, applies, error: t("report.notFollowed", { cause }), retry });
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
  const job = {
    bot,
    what,
    from: takeOver(bot, what, from, to, before),
    to,
    namesakes: countOf(what, to, before),
    before,
    updated,
    waiting: true,
  };
  if (!job.from || job.from === to) return;
  unfinished.add(job);
  keepWaiting(bot);
  void inTurn(() => finish(job));
}

/** Finishes the renamings that a reload, a conflict or an absent server has held up. Returns what stops that. */
export function watchRenamings(bot: OpenBot) {
  const { draft } = bot;
  const stillWanted = () => waitingIn(bot).filter((job) => holds(job, draft.getState().files));
  const resume = () => stillWanted().forEach((job) => void inTurn(() => finish(job)));
  if (!waitingIn(bot).length) {
    const kept = JSON.parse(sessionStorage.getItem(storageKey(bot)) ?? "[]") as Job[];
    for (const job of kept) unfinished.add({ ...job, bot, updated: [], waiting: true });
  }
  resume();

  const isHeldUp = ({ saveError, conflicts }: DraftState) => !!saveError || conflicts.length > 0;
  const unsubscribe = draft.subscribe((state, previous) => {
    if (isHeldUp(previous) && !isHeldUp(state)) resume();
  });
  const askBeforeLeaving = (event: Event) => stillWanted().length > 0 && event.preventDefault();
  addEventListener("beforeunload", askBeforeLeaving);
  return () => {
    unsubscribe();
    removeEventListener("beforeunload", askBeforeLeaving);
  };
}
