import { ThemeIcon } from "@mantine/core";
import {
  IconArrowBackUp,
  IconArrowsExchange,
  IconArrowsSplit,
  IconBolt,
  IconCornerDownRight,
  IconForms,
  IconHandClick,
  IconMessage,
  IconPlayerPlay,
  IconSettings,
  IconSparkles,
  IconVariable,
  IconWorld,
} from "@tabler/icons-react";
import type { NodeKind } from "../draft/nodes";

const LOOKS = {
  start: { Glyph: IconPlayerPlay, hue: "gray" },
  text: { Glyph: IconMessage, hue: "blue" },
  llm: { Glyph: IconSparkles, hue: "grape" },
  form: { Glyph: IconForms, hue: "teal" },
  action: { Glyph: IconBolt, hue: "pink" },
  condition: { Glyph: IconArrowsSplit, hue: "orange" },
  wait: { Glyph: IconHandClick, hue: "cyan" },
  reask: { Glyph: IconArrowBackUp, hue: "green" },
  set: { Glyph: IconVariable, hue: "lime" },
  http: { Glyph: IconWorld, hue: "indigo" },
  call: { Glyph: IconArrowsExchange, hue: "violet" },
  jump: { Glyph: IconCornerDownRight, hue: "yellow" },
  builtin: { Glyph: IconSettings, hue: "gray" },
};

export function KindIcon({ kind }: { kind: NodeKind | "start" }) {
  const { Glyph, hue } = LOOKS[kind];
  return (
    <ThemeIcon variant="light" color={hue} size={22}>
      <Glyph size={14} />
    </ThemeIcon>
  );
}
