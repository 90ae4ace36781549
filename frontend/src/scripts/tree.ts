/** The scripts as the rows of a tree. */
import { AGENT_FOLDER } from "../draft/scripts";

export interface TreeRow {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  /** `invitation` stands in the agent's folder while that is empty. */
  type: "folder" | "script" | "invitation";
  level: number;
  parent: string;
}

const byName = (a: string, b: string) => a.localeCompare(b, undefined, { numeric: true });

/** What lies directly in the folder. */
function entriesOf(paths: string[], folder: string): string[] {
  const inside = paths.filter((path) => path.startsWith(folder) && path !== folder);
  return [...new Set(inside.map((path) => folder + path.slice(folder.length).replace(/\/.*/, "/")))].sort(byName);
}

/** A folder that holds nothing but another shares its row with that. */
function innermost(paths: string[], folder: string): string {
  const [only, ...others] = entriesOf(paths, folder);
  return only?.endsWith("/") && !others.length && folder !== AGENT_FOLDER ? innermost(paths, only) : folder;
}

export function treeRows(scripts: string[], closed: string[], parent = "", level = 1): TreeRow[] {
  const paths = [...scripts, AGENT_FOLDER];
  const entries = entriesOf(paths, parent);
  if (!entries.length) return [{ path: `${parent}*`, name: "", type: "invitation", level, parent }];
  const folders = entries.filter((path) => path.endsWith("/")).map((path) => innermost(paths, path));
  return [
    ...folders.flatMap((path): TreeRow[] => [
      { path, name: path.slice(parent.length, -1), type: "folder", level, parent },
      ...(closed.includes(path) ? [] : treeRows(scripts, closed, path, level + 1)),
    ]),
    ...entries
      .filter((path) => !path.endsWith("/"))
      .map((path): TreeRow => ({ path, name: path.slice(parent.length), type: "script", level, parent })),
  ];
}
