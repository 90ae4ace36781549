/** The table of commands, bound to the open bot and canvas. */
import { t } from "i18next";
import type { KeyboardEvent as ReactKeyboardEvent } from "react";
import { TAKES_TEXT } from "../canvas/clipboard";
import { useOpenCanvas, type CanvasControl } from "../canvas/control";
import { may } from "../team/roles";
import type { OpenBot } from "../workspace/openBots";
import { matches, type KeyPress } from "./shortcuts";
import { useOverlays, type Choice } from "./store";
import { BOT_COMMANDS, CANVAS_COMMANDS, type Command } from "./table";

export type CommandId = keyof typeof CANVAS_COMMANDS | keyof typeof BOT_COMMANDS;
type Ready = Omit<Command<never>, "run"> & { id: CommandId; run: (key?: string) => void };

export const lookOf = (id: CommandId): Pick<Command<never>, "icon" | "keys"> =>
  ({ ...CANVAS_COMMANDS, ...BOT_COMMANDS })[id];

function available<Subject extends OpenBot | CanvasControl>(
  commands: Record<string, Command<Subject>>,
  subject: Subject | undefined,
): Ready[] {
  if (!subject) return [];
  const owner: OpenBot | CanvasControl = subject;
  const bot = "bot" in owner ? owner.bot : owner;
  return Object.entries(commands)
    .filter(([, { when, least = "author" }]) => may(least, bot.id) && (!when || when(subject)))
    .map(([id, command]) => ({ ...command, id: id as CommandId, run: (key = "") => void command.run(subject, key) }));
}

const allFor = (bot: OpenBot) => [
  ...available(CANVAS_COMMANDS, useOpenCanvas.getState().canvas),
  ...available(BOT_COMMANDS, bot),
];

export const runCommand = (bot: OpenBot, id: CommandId) =>
  allFor(bot)
    .find((command) => command.id === id)
    ?.run();

function runKey(commands: Ready[], event: KeyPress) {
  const command = commands.find(({ keys, passive }) => !passive && keys?.some((key) => matches(key, event)));
  if (command) event.preventDefault();
  command?.run(event.key);
}

/** Heard only while the canvas has the focus, so that typing elsewhere never touches a node. */
export function onCanvasKey(event: ReactKeyboardEvent, canvas: CanvasControl) {
  const pressesButton = event.key === "Enter" && (event.target as Element).closest("button, a");
  if (!pressesButton && !useOverlays.getState().dialog) runKey(available(CANVAS_COMMANDS, canvas), event);
}

const editsCode = (dialog: Element) =>
  dialog.querySelector(".monaco-editor") && !dialog.querySelector(".monaco-diff-editor");

/** Where text is typed, a key that types something is left alone. Monaco has function keys of its own. */
export function onPageKey(event: KeyboardEvent, bot: OpenBot) {
  // A browser's autofill sends this event without a key.
  if (!event.key || !(event.target instanceof Element)) return;
  // A dialog must be answered first, unless it is only a script at full size.
  const dialog = event.target.closest("[role=dialog]");
  if (dialog && !(matches("mod+k", event) && editsCode(dialog))) return;
  const types = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
  if (types ? event.target.closest(TAKES_TEXT) : event.key === "F8" && event.target.closest(".monaco-editor")) return;
  runKey(available(BOT_COMMANDS, bot), event);
  if (event.defaultPrevented) event.stopPropagation();
}

const asChoice = ({ id, icon: Glyph, keys, menu, run }: Ready): Choice => ({
  id,
  label: t(`commands.${id}`),
  group: menu,
  icon: Glyph && <Glyph size={16} />,
  keys: keys?.[0],
  run: () => run(),
});

export const menuChoices = (canvas: CanvasControl) =>
  available(CANVAS_COMMANDS, canvas)
    .filter(({ menu }) => menu)
    .map(asChoice);

export const commandChoices = (bot: OpenBot) =>
  allFor(bot)
    .filter(({ icon }) => icon)
    .map(asChoice);
