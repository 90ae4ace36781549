import { Text, useComputedColorScheme } from "@mantine/core";
import { t } from "i18next";
import { useEffect, useRef, useState } from "react";
import type { Preview as Shown } from "../widget/preview";
import type { Settings } from "./queries";
import classes from "./widget.module.css";

/** The page that visitors get, on a sample conversation. */
export function Preview({ settings }: { settings: Settings }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [loads, setLoads] = useState(0);
  const scheme = useComputedColorScheme("light");
  const message = JSON.stringify({ look: { ...settings, terms: "" }, scheme } satisfies Shown);

  useEffect(() => {
    function hear({ source, data }: MessageEvent<unknown>) {
      if (source === frame.current?.contentWindow && data === "ready") setLoads((count) => count + 1);
    }
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);

  useEffect(() => {
    if (loads) frame.current?.contentWindow?.postMessage(JSON.parse(message), location.origin);
  }, [loads, message]);

  return (
    <div className={classes.preview}>
      <iframe ref={frame} src="/widget/preview" title={t("widget.preview")} />
      <Text c="dimmed" size="xs" ta="center">
        {t("widget.previewHint")}
      </Text>
    </div>
  );
}
