import {
  IconArrowBackUp,
  IconArrowsExchange,
  IconArrowsSplit,
  IconBolt,
  IconBook2,
  IconCornerDownRight,
  IconForms,
  IconHandClick,
  IconHeadset,
  IconMessage,
  IconPlayerPlay,
  IconServerBolt,
  IconSettings,
  IconSparkles,
  IconVariable,
  IconWorld,
} from "@tabler/icons-react";
import type { NodeKind } from "../draft/nodes";
import classes from "./Cards.module.css";

const LOOKS = {
  start: { Glyph: IconPlayerPlay, hue: "gray" },
  text: { Glyph: IconMessage, hue: "blue" },
  llm: { Glyph: IconSparkles, hue: "grape" },
  knowledge: { Glyph: IconBook2, hue: "yellow" },
  form: { Glyph: IconForms, hue: "teal" },
  action: { Glyph: IconBolt, hue: "pink" },
  server_action: { Glyph: IconServerBolt, hue: "pink" },
  condition: { Glyph: IconArrowsSplit, hue: "orange" },
  wait: { Glyph: IconHandClick, hue: "cyan" },
  reask: { Glyph: IconArrowBackUp, hue: "green" },
  handover: { Glyph: IconHeadset, hue: "red" },
  set: { Glyph: IconVariable, hue: "lime" },
  http: { Glyph: IconWorld, hue: "indigo" },
  call: { Glyph: IconArrowsExchange, hue: "violet" },
  jump: { Glyph: IconCornerDownRight, hue: "yellow" },
  builtin: { Glyph: IconSettings, hue: "gray" },
};

export const tintOf = (kind: NodeKind | "start") => `var(--mantine-color-${LOOKS[kind].hue}-light)`;

/** Not Mantine's ThemeIcon, which is too slow to draw 500 times. */
export function KindIcon({ kind }: { kind: NodeKind | "start" }) {
  const { Glyph, hue } = LOOKS[kind];
  const style = { background: tintOf(kind), color: `var(--mantine-color-${hue}-light-color)` };
  return (
    <span className={classes.icon} style={style}>
      <Glyph size={14} />
    </span>
  );
}
