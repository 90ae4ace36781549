import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useClipboard } from "@mantine/hooks";
import { t } from "i18next";
import { IconButton } from "./IconButton";
import classes from "./ui.module.css";

export function CopyBlock({ label, children }: { label: string; children: string }) {
  const clipboard = useClipboard();
  return (
    <div className={classes.copyBlock} role="group" aria-label={label}>
      <pre>{children}</pre>
      {/* Browsers offer no clipboard over plain HTTP; there, one click selects the text. */}
      {window.isSecureContext && (
        <IconButton
          icon={clipboard.copied ? IconCheck : IconCopy}
          label={t("common.copy")}
          onClick={() => clipboard.copy(children)}
        />
      )}
    </div>
  );
}
