import { IconAlertCircle, IconCircleCheck, IconInfoCircle } from "@tabler/icons-react";
import type { PropsWithChildren } from "react";
import classes from "./ui.module.css";

const ICONS = { info: IconInfoCircle, success: IconCircleCheck, error: IconAlertCircle };

export function Notice({ tone = "info", children }: PropsWithChildren<{ tone?: keyof typeof ICONS }>) {
  const Glyph = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "error" ? "alert" : "note"}>
      <Glyph size={15} />
      <div>{children}</div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }) {
  return error && <Notice tone="error">{error.message}</Notice>;
}
