/** Every command, once. Keys, buttons, the context menu, the palette and the list of shortcuts all read this. */
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowRight,
  IconArrowsDiagonal,
  IconArrowsDiagonalMinimize2,
  IconAlertCircle,
  IconClipboard,
  IconCopy,
  IconCopyPlus,
  IconCut,
  IconDeviceFloppy,
  IconFocusCentered,
  IconKeyboard,
  IconLayoutAlignLeft,
  IconLayoutAlignTop,
  IconLink,
  IconMessageForward,
  IconMinus,
  IconPencil,
  IconPlayerPlay,
  IconPlus,
  IconRoute,
  IconSelectAll,
  IconSitemap,
  IconTrash,
  IconUnlink,
  type Icon,
} from "@tabler/icons-react";
import { navigate } from "wouter/use-browser-location";
import { pathOfPlace, paths } from "../app/paths";
import { copyFromMenu, pasteClip, pasteFromMenu, selectionAsClip } from "../canvas/clipboard";
import type { CanvasControl } from "../canvas/control";
import { align, nudge, step, stepInFile } from "../canvas/stepping";
import { endWide, useWide } from "../canvas/wide";
import { nodesOf } from "../draft/graph";
import { own } from "../draft/objects";
import { focusInspector, switchPane } from "../inspector/seeking";
import type { Role } from "../team/roles";
import type { OpenBot } from "../workspace/openBots";
import { onlyNode, outletsIn, pickKind, pickOutlet, pickTarget } from "./picking";
import { openDialog } from "./store";

export interface Command<Subject> {
  /** Without one it is a key alone, and in no menu. */
  icon?: Icon;
  /** The first is shown. */
  keys?: string[];
  /** The browser or another part of the page handles its keys. */
  passive?: boolean;
  /** Its section of the context menu. */
  menu?: "node" | "edge" | "clipboard" | "flow" | "delete";
  /** Default: author. */
  least?: Role;
  when?: (subject: Subject) => unknown;
  run: (subject: Subject, key: string) => unknown;
}

const table =
  <Subject>() =>
  <Id extends string>(commands: Record<Id, Command<Subject>>) =>
    commands;

const some = ({ nodes }: CanvasControl) => nodes.length > 0;
const several = ({ nodes }: CanvasControl) => nodes.length > 1;

function calledFlow(canvas: CanvasControl) {
  const node = onlyNode(canvas);
  return node && "flow" in node && own(canvas.bot.draft.getState().files.flows, node.flow) ? node.flow : undefined;
}

const disconnect = (canvas: CanvasControl) =>
  pickOutlet(canvas, "connected", (from) => canvas.edits.connect(from, undefined));

// prettier-ignore
export const CANVAS_COMMANDS = table<CanvasControl>()({
  step: { least: "viewer", keys: ["Arrow"], run: (canvas, key) => step(canvas, key) },
  nextNode: { least: "viewer", keys: ["PageDown"], run: (canvas) => stepInFile(canvas, 1) },
  previousNode: { least: "viewer", keys: ["PageUp"], run: (canvas) => stepInFile(canvas, -1) },
  extend: { least: "viewer", keys: ["shift+Arrow"], run: (canvas, key) => step(canvas, key, canvas.nodes) },
  nudge: { keys: ["mod+Arrow"], when: some, run: nudge },
  deselect: { least: "viewer", keys: ["Escape"], run: ({ edits }) => edits.select([]) },
  inspect: { least: "viewer", icon: IconPencil, keys: ["Enter"], run: focusInspector },
  add: { icon: IconPlus, keys: ["a"], menu: "node", when: ({ edge }) => !edge, run: (canvas) => pickKind(canvas) },
  startChat: {
    icon: IconMessageForward, keys: ["s"], menu: "node",
    when: onlyNode,
    run: ({ flowId, nodes, startChatAt }) => startChatAt(flowId, nodes[0] ?? ""),
  },
  makeEntry: {
    icon: IconPlayerPlay, keys: ["e"], menu: "node",
    when: (canvas) => onlyNode(canvas) && onlyNode(canvas) !== nodesOf(canvas.flow)[0],
    run: ({ edits, nodes }) => edits.connect({ node: undefined, exit: "next" }, nodes[0]),
  },
  openFlow: {
    least: "viewer", icon: IconRoute, keys: ["o"], menu: "node",
    when: calledFlow,
    run: (canvas) => navigate(paths.flow(canvas.bot.id, calledFlow(canvas) ?? canvas.flowId)),
  },
  connect: {
    icon: IconLink, keys: ["c"], menu: "edge",
    when: (canvas) => outletsIn(canvas, "all").length && nodesOf(canvas.flow).length > 1,
    run: (canvas) => pickOutlet(canvas, "all", (from) => pickTarget(canvas, from)),
  },
  insert: {
    icon: IconPlus, keys: ["i"], menu: "edge",
    when: (canvas) => outletsIn(canvas, "connected").length,
    run: (canvas) => pickOutlet(canvas, "connected", (into) => pickKind(canvas, { into })),
  },
  disconnect: {
    icon: IconUnlink, keys: ["d"], menu: "edge",
    when: (canvas) => outletsIn(canvas, "connected").some(({ node }) => node !== undefined),
    run: disconnect,
  },
  copy: {
    least: "viewer", icon: IconCopy, keys: ["mod+c"], passive: true, menu: "clipboard",
    when: some,
    run: copyFromMenu,
  },
  cut: {
    icon: IconCut, keys: ["mod+x"], passive: true, menu: "clipboard",
    when: some,
    run(canvas) {
      void copyFromMenu(canvas);
      canvas.edits.remove(canvas.nodes);
    },
  },
  paste: { icon: IconClipboard, keys: ["mod+v"], passive: true, menu: "clipboard", run: pasteFromMenu },
  duplicate: {
    icon: IconCopyPlus, keys: ["mod+d"], menu: "clipboard",
    when: some,
    run: (canvas) => pasteClip(canvas, selectionAsClip(canvas)),
  },
  selectAll: {
    least: "viewer", icon: IconSelectAll, keys: ["mod+a"], menu: "flow",
    run: ({ edits, flow }) => edits.select(nodesOf(flow).map(({ id }) => id)),
  },
  alignLeft: { icon: IconLayoutAlignLeft, menu: "flow", when: several, run: (canvas) => align(canvas, "x") },
  alignTop: { icon: IconLayoutAlignTop, menu: "flow", when: several, run: (canvas) => align(canvas, "y") },
  tidySelected: { icon: IconSitemap, menu: "flow", when: several, run: ({ edits, nodes }) => edits.tidy(nodes) },
  tidy: {
    icon: IconSitemap, keys: ["l"], menu: "flow",
    run({ edits, view }) {
      edits.tidy();
      view.fit();
    },
  },
  fit: { least: "viewer", icon: IconFocusCentered, keys: ["f"], run: ({ view }) => view.fit() },
  widen: {
    least: "viewer", icon: IconArrowsDiagonal, keys: ["w"],
    when: () => !useWide.getState(),
    run: () => useWide.setState(true),
  },
  narrow: { least: "viewer", icon: IconArrowsDiagonalMinimize2, keys: ["w"], when: useWide.getState, run: endWide },
  zoomIn: { least: "viewer", icon: IconPlus, keys: ["+", "="], run: ({ view }) => view.zoomIn() },
  zoomOut: { least: "viewer", icon: IconMinus, keys: ["-"], run: ({ view }) => view.zoomOut() },
  remove: {
    icon: IconTrash, keys: ["Delete", "Backspace"], menu: "delete",
    when: ({ nodes, edge }) => nodes.length || edge?.node !== undefined,
    run: (canvas) => (canvas.edge ? disconnect(canvas) : canvas.edits.remove(canvas.nodes)),
  },
});

let lastProblem = -1;

function nextProblem({ id, draft }: OpenBot) {
  const { problems } = draft.getState().status;
  lastProblem = (lastProblem + 1) % problems.length;
  const problem = problems[lastProblem];
  if (problem) navigate(pathOfPlace(id, problem));
}

const goTo = (pathOf: (bot: string) => string, least: Role = "viewer"): Command<OpenBot> => ({
  least,
  icon: IconArrowRight,
  run: ({ id }) => navigate(pathOf(id)),
});

// prettier-ignore
export const BOT_COMMANDS = table<OpenBot>()({
  search: { least: "viewer", keys: ["mod+k"], run: () => openDialog("palette") },
  switchPane: { least: "viewer", keys: ["F6"], run: switchPane },
  nextProblem: {
    least: "viewer", icon: IconAlertCircle, keys: ["F8"],
    when: ({ draft }) => draft.getState().status.problems.length,
    run: nextProblem,
  },
  undo: {
    icon: IconArrowBackUp, keys: ["mod+z"], passive: true,
    when: ({ draft }) => draft.getState().past.length,
    run: ({ draft }) => draft.undo(),
  },
  redo: {
    icon: IconArrowForwardUp, keys: ["mod+shift+z"], passive: true,
    when: ({ draft }) => draft.getState().future.length,
    run: ({ draft }) => draft.redo(),
  },
  save: { icon: IconDeviceFloppy, keys: ["mod+s"], passive: true, run: ({ draft }) => draft.saveAsVersion() },
  newFlow: { icon: IconPlus, run: () => openDialog("newFlow") },
  content: goTo(paths.bot),
  tests: goTo(paths.tests),
  versions: goTo(paths.versions),
  knowledge: goTo(paths.knowledge),
  settings: goTo(paths.settings),
  model: goTo(() => paths.model, "administrator"),
  bots: goTo(() => paths.home),
  help: { least: "viewer", icon: IconKeyboard, keys: ["?"], run: () => openDialog("shortcuts") },
});
