import { CloseButton } from "@mantine/core";
import { IconAlertCircle, IconCircleCheck, IconInfoCircle } from "@tabler/icons-react";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import classes from "./ui.module.css";

const ICONS = { info: IconInfoCircle, success: IconCircleCheck, error: IconAlertCircle };

interface Props {
  tone?: keyof typeof ICONS;
  onClose?: () => void;
}

export function Notice({ tone = "info", onClose, children }: PropsWithChildren<Props>) {
  const Glyph = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "error" ? "alert" : "note"}>
      <Glyph size={15} />
      <div>{children}</div>
      {onClose && <CloseButton size="xs" ml="auto" aria-label={t("common.close")} onClick={onClose} />}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }) {
  return error && <Notice tone="error">{error.message}</Notice>;
}
