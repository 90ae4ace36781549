/** Every URL of the editor. */
import type { Place } from "../draft/changes";
import { flowOfFile, knowledgeOfFile, scriptOfFile, testOfFile } from "../draft/files";

const bot = (id: string) => `/bots/${encodeURIComponent(id)}`;

export const paths = {
  home: "/",
  model: "/model",
  administration: "/administration",
  password: "/password",
  join: "/join",
  inbox: (open?: { bot: string; id: number }) => `/inbox${open ? `/${encodeURIComponent(open.bot)}/${open.id}` : ""}`,
  bot,
  conversations: (id: string, conversation?: number) =>
    `${bot(id)}/conversations${conversation ? `/${conversation}` : ""}`,
  insights: (id: string) => `${bot(id)}/insights`,
  versions: (id: string) => `${bot(id)}/versions`,
  settings: (id: string) => `${bot(id)}/settings`,
  tests: (id: string, test?: string) => `${bot(id)}/tests${test ? `/${encodeURI(test)}` : ""}`,
  knowledge: (id: string, name?: string) => `${bot(id)}/knowledge${name ? `?file=${encodeURIComponent(name)}` : ""}`,
  flow: (id: string, flow: string, node?: string | null) =>
    `${bot(id)}/flows/${encodeURIComponent(flow)}${node ? `/nodes/${encodeURIComponent(node)}` : ""}`,
  script: (id: string, script: string, line?: number | null) =>
    `${bot(id)}/scripts/${encodeURI(script)}${line ? `?line=${line}` : ""}`,
};

/** With a location, the page goes on to that input. */
export function pathOfPlace(id: string, { file, node, line, location }: Place): string {
  const at = location ? `?at=${encodeURIComponent(location.join("."))}` : "";
  const flow = flowOfFile(file);
  const script = scriptOfFile(file);
  const test = testOfFile(file);
  const knowledge = knowledgeOfFile(file);
  if (knowledge) return paths.knowledge(id, knowledge);
  if (test) return paths.tests(id, test);
  if (flow) return paths.flow(id, flow, node) + at;
  return script ? paths.script(id, script, line) : paths.settings(id) + at;
}

/** The router decodes all but the reserved characters, which a node's id may hold. */
export const decodeReserved = (segment: string) => segment.replace(/%(2[346BCF]|3[ABDF]|40)/g, decodeURIComponent);
