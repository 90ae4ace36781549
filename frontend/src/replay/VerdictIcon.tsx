import { IconAlertCircle, IconCircleCheck, IconCircleDashed } from "@tabler/icons-react";

const DIMMED = "var(--mantine-color-dimmed)";
// A difference may be just what the author wanted, so it is not shown as an error.
const LOOKS = {
  same: { Glyph: IconCircleCheck, color: "var(--mantine-color-teal-text)" },
  different: { Glyph: IconAlertCircle, color: "var(--mantine-color-orange-text)" },
  not_replayable: { Glyph: IconCircleDashed, color: DIMMED },
};

/** The text beside it says the same. */
export function VerdictIcon({ verdict, faint }: { verdict: keyof typeof LOOKS; faint?: boolean }) {
  const { Glyph, color } = LOOKS[verdict];
  return <Glyph size={16} color={faint ? DIMMED : color} aria-hidden />;
}
