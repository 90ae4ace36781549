/** Nodes on their way through the clipboard, with the scripts that they name and those that these import. */
import type { Flow, FlowNode, Position, Schemas } from "../api/types";
import { exitsOf } from "./exits";
import type { Files } from "./files";
import { distinctNodes, nodesOf } from "./graph";
import { ORIGIN, positionsOf } from "./layout";
import { freeName, own } from "./objects";
import { freePath, hasName } from "./scripts";
import { around, boxOf, freeSpot } from "./space";

export type Clip = Schemas["Clip"];

const MAX_STEM = 110;

/** Each key that holds a script's path, at any depth, whether or not that script is switched on. */
function scriptKeys(holder: object, holdsOnlyScripts = false): { holder: object; key: string; script: string }[] {
  return Object.entries(holder).flatMap(([key, value]: [string, unknown]) => {
    if (value && typeof value === "object") return scriptKeys(value, key === "other_modes");
    const isScript = typeof value === "string" && (holdsOnlyScripts || /(^|_)script$/.test(key));
    return isScript ? [{ holder, key, script: value }] : [];
  });
}

const scriptsNamedIn = (holder: object) => new Set(scriptKeys(holder).map(({ script }) => script));

const IMPORTS = /\b(?:from|import) .*\bscripts\b(?:[^(\n]*\([^)]*\)|(?:\\\n|.)*)/g;

/** The clipboard cannot wait for the server's parser. This goes by an import's words, and may find a script too many. */
function importedBy(source: string, paths: string[]): string[] {
  const statements = (source.match(IMPORTS) ?? []).map((text) => new Set(text.split(/[^\p{L}\p{N}_]+/u)));
  const partsOf = (path: string) => `scripts/${path}`.replace(/(\/__init__)?\.py$/, "").split("/");
  return paths.filter((path) => statements.some((words) => partsOf(path).every((part) => words.has(part))));
}

export function clipOf(files: Files, flow: Flow, ids: string[]): Clip {
  const positions = positionsOf(flow);
  const nodes = distinctNodes(flow)
    .filter(({ id }) => ids.includes(id))
    .map((node) => ({ ...node, position: positions.get(node.id) }));
  const needed = scriptsNamedIn(nodes);
  for (const script of needed) {
    for (const helper of importedBy(own(files.scripts, script) ?? "", Object.keys(files.scripts))) needed.add(helper);
  }
  const scripts = Object.fromEntries(Object.entries(files.scripts).filter(([path]) => needed.has(path)));
  return { talkloom: "nodes", nodes, scripts };
}

/** An imported script must keep its path, so a bot's own script of that path stays. These differ from the copied ones. */
export function clashingHelpers({ scripts: present }: Files, { nodes, scripts }: Clip): string[] {
  const named = scriptsNamedIn(nodes);
  return Object.keys(scripts).filter((path) => !named.has(path) && own(present, path) !== scripts[path]);
}

/** A copy gets scripts of its own, so that editing them spares the original. Those that a cut left behind are reused. */
function addScripts(files: Files, nodes: FlowNode[], scripts: Clip["scripts"]) {
  const inUse = scriptsNamedIn([files.settings, files.flows]);
  const keys = scriptKeys(nodes);
  for (const [path, source] of Object.entries(scripts)) {
    if (hasName(files.scripts, path) && !keys.some(({ script }) => script === path)) continue;
    if (!inUse.has(path) && own(files.scripts, path) === source) continue;
    const stem = path.replace(/[^/]*$/, (name) => name.replace(/\.py$/, "").slice(0, MAX_STEM));
    const free = freePath(files.scripts, stem);
    files.scripts[free] = source;
    for (const { holder, key, script } of keys) if (script === path) Reflect.set(holder, key, free);
  }
}

/** Edges among the nodes stay, and those that led elsewhere go. */
function giveFreeIds(flow: Flow, nodes: FlowNode[]) {
  const taken = new Set(nodesOf(flow).map(({ id }) => id));
  const ids = new Map<string, string>();
  for (const node of nodes) {
    const free = freeName(node.id, (name) => taken.has(name));
    taken.add(free);
    ids.set(node.id, free);
    node.id = free;
  }
  for (const exit of nodes.flatMap(exitsOf)) exit.leadTo(exit.target && ids.get(exit.target));
  for (const node of nodes) if (node.type === "reask") node.form = ids.get(node.form) ?? node.form;
}

/** Returns the new nodes' ids. Without `at` they go where they were, or beside that if it is taken. */
export function paste(files: Files, flow: Flow, clip: Clip, at?: Position): string[] {
  const nodes = structuredClone(clip.nodes);
  const positions = positionsOf({ nodes });
  for (const node of nodes) node.position = positions.get(node.id);
  const box = around(nodes.map((node) => boxOf(node)));
  const spot = at ?? freeSpot(flow, box);
  for (const node of nodes) {
    const { x, y } = node.position ?? ORIGIN;
    node.position = { x: x + spot.x - box.x, y: y + spot.y - box.y };
  }
  giveFreeIds(flow, nodes);
  addScripts(files, nodes, clip.scripts);
  flow.nodes = [...nodesOf(flow), ...nodes];
  return nodes.map(({ id }) => id);
}
