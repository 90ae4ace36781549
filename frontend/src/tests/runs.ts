/** The latest result of each of a bot's tests, shared by the Tests section, the canvas and the deploy dialog. */
import { t } from "i18next";
import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Flow, Schemas } from "../api/types";
import { testOfFile, type Files } from "../draft/files";
import { nodesOf } from "../draft/graph";
import { own, same } from "../draft/objects";
import { serial } from "../draft/serial";
import { knowledgeQuery, knownFiles, stampOf } from "../knowledge/queries";
import { useBot } from "../workspace/context";
import type { OpenBot } from "../workspace/openBots";

export interface Outcome {
  result: Schemas["ConversationResult"];
  /** The draft that it ran on. */
  files: Files;
  /** The stamp of its knowledge files. */
  knowledge: string;
  stale: boolean;
}

export interface RunsState {
  outcomes: ReadonlyMap<string, Outcome>;
  /** The nodes that some test has reached, by `placeKey`. */
  visited: ReadonlySet<string>;
  /** Whether every test has a result that is not stale. */
  current: boolean;
  running: string[];
  error: Error | null;
  painted: boolean;
}

export const placeKey = (flow: string, node: string) => `${flow}/${node}`;

const unplaced = (flow: Flow) => ({ ...flow, nodes: nodesOf(flow).map((node) => ({ ...node, position: null })) });

/** Moving a card changes no result. */
function behaveAlike(a: Files, b: Files) {
  const alike = (flow: Flow | undefined, other: Flow | undefined) =>
    flow === other || (!!flow && !!other && same(unplaced(flow), unplaced(other)));
  return (
    same([a.settings, a.scripts], [b.settings, b.scripts]) &&
    Object.keys({ ...a.flows, ...b.flows }).every((id) => alike(own(a.flows, id), own(b.flows, id)))
  );
}

/** Those of the outcomes whose tests are still there, set against the draft as it is now. */
function judged(known: Iterable<[string, Omit<Outcome, "stale">]>, files: Files, knowledge: string) {
  const [outcomes, visited, alike] = [new Map<string, Outcome>(), new Set<string>(), new Map<Files, boolean>()];
  for (const [name, outcome] of known) {
    const { result, files: then } = outcome;
    const test = own(files.tests, name);
    if (!test) continue;
    if (!alike.has(then)) alike.set(then, behaveAlike(then, files));
    const holds = alike.get(then) && outcome.knowledge === knowledge && same(own(then.tests, name), test);
    outcomes.set(name, { ...outcome, stale: !holds });
    for (const { flow, node } of result.steps.flatMap((step) => step.visited)) visited.add(placeKey(flow, node));
  }
  return { outcomes, visited, current: Object.keys(files.tests).every((name) => outcomes.get(name)?.stale === false) };
}

function createRuns({ id, draft }: OpenBot) {
  const inTurn = serial();
  let knowledge = "";
  const store = createStore<RunsState>(() => ({
    ...judged([], draft.getState().files, knowledge),
    running: [],
    error: null,
    painted: false,
  }));
  draft.subscribe(({ files }, before) => {
    if (files !== before.files) store.setState(({ outcomes }) => judged(outcomes, files, knowledge));
  });
  queryClient.getQueryCache().subscribe(({ type }) => {
    const files = type === "updated" && knownFiles(id);
    if (!files || stampOf(files) === knowledge) return;
    knowledge = stampOf(files);
    store.setState(({ outcomes }) => judged(outcomes, draft.getState().files, knowledge));
  });

  async function runNow(tests?: string[]) {
    store.setState({ running: tests ?? Object.keys(draft.getState().files.tests), error: null });
    try {
      if (!(await draft.save())) throw new Error(t("testRuns.notSaved"));
      const files = draft.getState().saved;
      const stamp = stampOf((await queryClient.query(knowledgeQuery(id))).files);
      const run = await unwrap(api.POST("/api/editor/bots/{bot}/test-runs", { ...forBot(id), body: { tests } }));
      const fresh = run.tests.map((result): [string, Outcome] => [
        testOfFile(result.file) ?? result.file,
        { result, files, knowledge: stamp, stale: false },
      ]);
      store.setState(({ outcomes }) => judged(new Map([...outcomes, ...fresh]), draft.getState().files, knowledge));
      return run;
    } catch (error) {
      store.setState({ error: error as Error });
      return undefined;
    } finally {
      store.setState({ running: [] });
    }
  }

  /** Saves, and runs these tests or all. Resolves to nothing if they could not run; `error` then says why. */
  const run = (tests?: string[]) => inTurn(() => runNow(tests));

  /** Switching it on runs the tests, unless their results are up to date. */
  function paint(painted: boolean) {
    store.setState({ painted });
    if (painted && !store.getState().current) void run();
  }

  return { ...store, run, paint };
}

const stores = new WeakMap<object, ReturnType<typeof createRuns>>();

export function runsOf(bot: OpenBot) {
  const runs = stores.get(bot.draft) ?? createRuns(bot);
  stores.set(bot.draft, runs);
  return runs;
}

export const useRuns = <Slice>(select: (state: RunsState) => Slice) => useStore(runsOf(useBot()), select);
