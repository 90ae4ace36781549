/** All that the palette can find in a bot. */
import {
  IconBook2,
  IconBraces,
  IconFileCode,
  IconFlask,
  IconMessage,
  IconRoute,
  IconTag,
  IconVariable,
} from "@tabler/icons-react";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import type { FlowNode } from "../api/types";
import { pathOfPlace, paths } from "../app/paths";
import type { Place } from "../draft/changes";
import { placementIn, useOpenCanvas } from "../canvas/control";
import { KindIcon } from "../canvas/KindIcon";
import { flowFile, knowledgeFile, scriptFile, SETTINGS_FILE, testFile, type Files } from "../draft/files";
import { nodesOf } from "../draft/graph";
import { kindOf } from "../draft/nodes";
import type { Location } from "../draft/problems";
import { knownFiles } from "../knowledge/queries";
import { may } from "../team/roles";
import type { OpenBot } from "../workspace/openBots";
import { commandChoices } from "./commands";
import { kindChoices } from "./picking";
import { textsIn, type Entry } from "./search";

/** The slots that a node fills, each with the input that names it. */
function slotsOf(node: FlowNode): [name: string, location: Location][] {
  switch (node.type) {
    case "form":
      return (node.fields ?? []).map(({ name }, index) => [name, ["fields", index, "name"]]);
    case "set":
      return (node.slots ?? []).map(({ name }, index) => [name, ["slots", index, "name"]]);
    case "http":
      return (node.save ?? []).map(({ slot }, index) => [slot, ["save", index, "slot"]]);
    case "wait":
      return [[node.slot ?? "", ["slot"]]];
    default:
      return [];
  }
}

type Group = "flows" | "nodes" | "slots" | "scripts" | "tests" | "intents" | "entities" | "responses";

function contents(bot: string, { settings, flows, scripts, tests }: Files): Entry[] {
  const entry = (group: Group, label: string, place: Place, more: Partial<Entry>): Entry => ({
    id: JSON.stringify(place),
    label,
    group: t(`palette.groups.${group}`),
    rare: group !== "flows",
    run: (found) => navigate(pathOfPlace(bot, { location: [], ...place, ...found })),
    ...more,
  });
  const nodes = Object.entries(flows).flatMap(([flow, content]) => nodesOf(content).map((node) => ({ flow, node })));
  const declared = (key: "slots" | "intents" | "entities" | "responses", icon: Entry["icon"]) =>
    (settings[key] ?? []).map((item, index) =>
      entry(
        key,
        item.name,
        { file: SETTINGS_FILE, location: [key, index, "name"] },
        { icon, detail: t("workspace.settings"), texts: () => textsIn(item, [key, index]) },
      ),
    );
  return [
    ...Object.entries(flows).map(([flow, { trigger }]) =>
      entry(
        "flows",
        flow,
        { file: flowFile(flow) },
        { icon: <IconRoute size={16} />, texts: () => textsIn(trigger, ["trigger"]) },
      ),
    ),
    ...nodes.map(({ flow, node }) =>
      entry(
        "nodes",
        node.id,
        { file: flowFile(flow), node: node.id },
        { icon: <KindIcon kind={kindOf(node)} />, detail: flow, texts: () => textsIn(node) },
      ),
    ),
    ...nodes.flatMap(({ flow, node }) =>
      slotsOf(node)
        .filter(([name]) => name)
        .map(([name, location]) =>
          entry(
            "slots",
            name,
            { file: flowFile(flow), node: node.id, location },
            { icon: <IconVariable size={16} />, detail: `${flow} › ${node.id}` },
          ),
        ),
    ),
    ...declared("responses", <IconMessage size={16} />),
    ...declared("slots", <IconVariable size={16} />),
    ...declared("intents", <IconTag size={16} />),
    ...declared("entities", <IconBraces size={16} />),
    ...Object.entries(scripts).map(([script, source]) =>
      entry(
        "scripts",
        script,
        { file: scriptFile(script) },
        {
          icon: <IconFileCode size={16} />,
          texts: () => source.split("\n").map((text, index) => ({ text, line: index + 1 })),
        },
      ),
    ),
    ...Object.entries(tests).map(([test, content]) =>
      entry("tests", test, { file: testFile(test) }, { icon: <IconFlask size={16} />, texts: () => textsIn(content) }),
    ),
  ];
}

const knowledgeFiles = (bot: string): Entry[] =>
  (knownFiles(bot) ?? []).map(({ name }) => ({
    id: knowledgeFile(name),
    label: name,
    group: t("knowledge.title"),
    icon: <IconBook2 size={16} />,
    rare: true,
    run: () => navigate(paths.knowledge(bot, name)),
  }));

export function entriesOf(bot: OpenBot): Entry[] {
  const { canvas } = useOpenCanvas.getState();
  const adding =
    canvas &&
    kindChoices(canvas.edits, (kind) => {
      canvas.edits.add(kind, placementIn(canvas));
      canvas.view.focus();
    }).map((choice) => ({ ...choice, label: t("commands.addKind", { kind: choice.label }), rare: true }));
  const commands = [...commandChoices(bot), ...(adding && may("author", bot.id) ? adding : [])];
  return [
    ...contents(bot.id, bot.draft.getState().files),
    ...knowledgeFiles(bot.id),
    ...commands.map((command) => ({ ...command, group: t("palette.commands") })),
  ];
}
