import { Button } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { IconRocket } from "@tabler/icons-react";
import { t } from "i18next";
import { Suspense, useState } from "react";
import { saveFirst } from "../saving/Conflicts";
import { lazily } from "../ui/lazily";
import { useBot } from "../workspace/context";

const DeployDialog = lazily(() => import("./DeployDialog"));

export function DeployButton() {
  const { id, draft } = useBot();
  const [opened, setOpened] = useState(false);
  // Kept out here, so that closing the dialog to mend something does not cost the note.
  const [note, setNote] = useSessionStorage({ key: `deploy-note/${id}`, defaultValue: "" });
  return (
    <>
      <Button leftSection={<IconRocket size={16} />} onClick={() => void saveFirst(draft).then(setOpened)}>
        {t("deploy.deploy")}
      </Button>
      {opened && (
        <Suspense>
          <DeployDialog note={note} onNote={setNote} onClose={() => setOpened(false)} />
        </Suspense>
      )}
    </>
  );
}
