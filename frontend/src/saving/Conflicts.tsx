import { Button } from "@mantine/core";
import { IconGitMerge } from "@tabler/icons-react";
import { t } from "i18next";
import { lazy, Suspense, useState } from "react";
import { useDraft } from "../workspace/context";

const ConflictDialog = lazy(() => import("./ConflictDialog"));

/** Asks about one conflict at a time. If the author puts that off, a button stays in the bar. */
export function Conflicts() {
  const conflict = useDraft((state) => state.conflicts[0]);
  const [putOff, setPutOff] = useState<string>();
  if (!conflict) return null;
  const which = `${conflict.path} ${conflict.version ?? ""}`;
  return (
    <>
      <Button variant="default" leftSection={<IconGitMerge size={16} />} onClick={() => setPutOff(undefined)}>
        {t("conflict.resolve")}
      </Button>
      {putOff !== which && (
        <Suspense>
          <ConflictDialog key={which} conflict={conflict} onClose={() => setPutOff(which)} />
        </Suspense>
      )}
    </>
  );
}
