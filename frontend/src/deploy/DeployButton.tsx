import { Button, Tooltip } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { IconRocket } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { saveFirst } from "../saving/Conflicts";
import { useMay } from "../team/roles";
import { lazily } from "../ui/lazily";
import { useBot } from "../workspace/context";

const DeployDialog = lazily(() => import("./DeployDialog"));

export function DeployButton() {
  const { id, draft } = useBot();
  const mayDeploy = useMay("publisher");
  const [opened, setOpened] = useState(false);
  // Kept out here, so that closing the dialog to mend something does not cost the note.
  const [note, setNote] = useSessionStorage({ key: `deploy-note/${id}`, defaultValue: "" });
  return (
    <>
      <Tooltip label={t("access.reviewHint")} disabled={mayDeploy} events={{ hover: true, focus: true, touch: false }}>
        <Button
          variant={mayDeploy ? "filled" : "default"}
          leftSection={<IconRocket size={16} />}
          onClick={() => void saveFirst(draft).then(setOpened)}
        >
          {t(mayDeploy ? "deploy.deploy" : "access.review")}
        </Button>
      </Tooltip>
      {opened && <DeployDialog note={note} onNote={setNote} onClose={() => setOpened(false)} />}
    </>
  );
}
