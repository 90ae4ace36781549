import { Stack } from "@mantine/core";
import { t } from "i18next";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { useUploads } from "./uploads";

const REFUSALS_SHOWN = 8;

export function UploadNotices() {
  const { id } = useBot();
  const uploads = useUploads();
  const messages = uploads.refusals.filter(({ bot }) => bot === id).map(({ message }) => message);
  const replaced = uploads.replaced.filter(({ bot }) => bot === id);
  if (!uploads.left && !messages.length && !replaced.length) return null;
  const more = messages.length - REFUSALS_SHOWN;
  return (
    <Stack gap={4} p={8} pb={0}>
      {uploads.left > 0 && <Notice>{t("knowledge.uploading", { count: uploads.left })}</Notice>}
      {replaced[0] && (
        <Notice tone="success" onClose={() => useUploads.setState({ replaced: [] })}>
          {t("knowledge.replaced", { count: replaced.length, name: replaced[0].name })}
        </Notice>
      )}
      {messages.length > 0 && (
        <Notice tone="error" onClose={() => useUploads.setState({ refusals: [] })}>
          <Stack gap={6}>
            {messages.slice(0, REFUSALS_SHOWN).map((message, index) => (
              <div key={index}>{message}</div>
            ))}
            {more > 0 && t("knowledge.moreRefused", { count: more })}
          </Stack>
        </Notice>
      )}
    </Stack>
  );
}
