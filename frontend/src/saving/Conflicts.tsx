import { Button } from "@mantine/core";
import { IconGitMerge } from "@tabler/icons-react";
import { t } from "i18next";
import { create } from "zustand";
import type { DraftStore } from "../draft/store";
import { lazily } from "../ui/lazily";
import { useDraft } from "../workspace/context";

const ConflictDialog = lazily(() => import("./ConflictDialog"));

const usePutOff = create<{ putOff?: string }>(() => ({}));
const setPutOff = (putOff: string | undefined) => usePutOff.setState({ putOff });

/** For what needs the whole draft saved. A conflict that stands in its way is asked about again. */
export async function saveFirst(draft: DraftStore): Promise<boolean> {
  const saved = await draft.save();
  if (!saved) setPutOff(undefined);
  return saved;
}

/** Asks about one conflict at a time. If the author puts that off, a button stays in the bar. */
export function Conflicts() {
  const conflict = useDraft((state) => state.conflicts[0]);
  const putOff = usePutOff((state) => state.putOff);
  if (!conflict) return null;
  const which = `${conflict.path} ${conflict.version ?? ""}`;
  return (
    <>
      <Button variant="default" leftSection={<IconGitMerge size={16} />} onClick={() => setPutOff(undefined)}>
        {t("conflict.resolve")}
      </Button>
      {putOff !== which && <ConflictDialog key={which} conflict={conflict} onClose={() => setPutOff(which)} />}
    </>
  );
}
