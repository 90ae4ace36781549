import type { FlowNode, Problem } from "../api/types";
import { flowFile, scriptFile } from "./files";
import { scriptsRunBy } from "./scriptUses";
import { same } from "./objects";

export type Location = (string | number)[];

/** The faults of a node's own settings and of the scripts that it runs. */
export function problemsOfNode(problems: Problem[], flow: string, node: FlowNode): Problem[] {
  if (!problems.length) return problems;
  const scripts = scriptsRunBy(node).map(scriptFile);
  return problems.filter(({ file, node: id }) => (file === flowFile(flow) ? id === node.id : scripts.includes(file)));
}

const counted = new WeakMap<Problem[], Map<string, number>>();

/** By file. Every file in the sidebar asks at every key, so each list is counted once. */
export function problemCounts(problems: Problem[]): Map<string, number> {
  let counts = counted.get(problems);
  if (!counts) {
    counted.set(problems, (counts = new Map<string, number>()));
    for (const { file } of problems) counts.set(file, (counts.get(file) ?? 0) + 1);
  }
  return counts;
}

export const problemAt = (problems: Problem[], location: Location) =>
  problems.find((problem) => same(problem.location ?? [], location));

/** The problems within a part, located from that part. */
export const problemsUnder = (problems: Problem[], location: Location): Problem[] =>
  problems
    .filter((problem) => same((problem.location ?? []).slice(0, location.length), location))
    .map((problem) => ({ ...problem, location: problem.location?.slice(location.length) }));

export const hasProblemUnder = (problems: Problem[], location: Location) =>
  problemsUnder(problems, location).length > 0;
