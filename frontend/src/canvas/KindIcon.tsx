import { ThemeIcon } from "@mantine/core";
import { IconArrowsSplit, IconBolt, IconForms, IconMessage, IconPlayerPlay, IconSparkles } from "@tabler/icons-react";
import type { NodeKind } from "../draft/nodes";

const LOOKS = {
  start: { Glyph: IconPlayerPlay, hue: "gray" },
  text: { Glyph: IconMessage, hue: "blue" },
  llm: { Glyph: IconSparkles, hue: "grape" },
  form: { Glyph: IconForms, hue: "teal" },
  action: { Glyph: IconBolt, hue: "pink" },
  condition: { Glyph: IconArrowsSplit, hue: "orange" },
};

export function KindIcon({ kind }: { kind: NodeKind | "start" }) {
  const { Glyph, hue } = LOOKS[kind];
  return (
    <ThemeIcon variant="light" color={hue} size={22}>
      <Glyph size={14} />
    </ThemeIcon>
  );
}
