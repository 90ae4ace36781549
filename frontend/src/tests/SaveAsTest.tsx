import { IconFlask } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { IconButton } from "../ui/IconButton";
import { lazily } from "../ui/lazily";

const RecordDialog = lazily(() => import("./RecordDialog"));

/** A dev chat goes by its name, and a live conversation by its id. */
export function SaveAsTest({ conversation }: { conversation: string | number }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <IconButton icon={IconFlask} label={t("chat.saveAsTest")} onClick={() => setOpened(true)} />
      {opened && <RecordDialog conversation={conversation} onClose={() => setOpened(false)} />}{" "}
    </>
  );
}
