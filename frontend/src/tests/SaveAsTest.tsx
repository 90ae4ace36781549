import { IconFlask } from "@tabler/icons-react";
import { t } from "i18next";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "../ui/IconButton";

const RecordDialog = lazy(() => import("./RecordDialog"));

export function SaveAsTest({ conversation }: { conversation: string }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <IconButton icon={IconFlask} label={t("tests.record.title")} onClick={() => setOpened(true)} />
      <Suspense>{opened && <RecordDialog conversation={conversation} onClose={() => setOpened(false)} />}</Suspense>
    </>
  );
}
