import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { t } from "i18next";
import { useMemo } from "react";
import { contentOf, type Content } from "../draft/files";
import type { Conflict } from "../draft/state";
import { formatTime } from "../ui/time";
import { FileName } from "../versions/FileName";
import { SideBySide } from "../versions/SideBySide";
import { useBot, useDraft } from "../workspace/context";
import { combine } from "./combine";

export default function ConflictDialog({ conflict, onClose }: { conflict: Conflict; onClose: () => void }) {
  const { draft } = useBot();
  const { path, author, saved_at: savedAt } = conflict;
  const base = useDraft((state) => contentOf(state.saved, path));
  const mine = useDraft((state) => contentOf(state.files, path));
  const theirs = conflict.content ?? undefined;
  const both = useMemo(() => combine(base, mine, theirs), [base, mine, theirs]);
  const choose = (content: Content | undefined) => () => void draft.resolve(conflict, content);
  const who = { author, time: savedAt ? formatTime(savedAt) : "" };

  return (
    <Modal opened onClose={onClose} title={t("conflict.title")} size={1040}>
      <Stack>
        {/* The dialog can open in the middle of typing, so no key may land on a button. */}
        <Text data-autofocus tabIndex={-1} style={{ outline: "none" }}>
          <FileName path={path} /> {t(theirs === undefined ? "conflict.deletedBy" : "conflict.changedBy", who)}
        </Text>
        <SideBySide
          before={conflict.their_text}
          after={conflict.my_text}
          titles={[t("conflict.theirs"), t("conflict.mine")]}
          maxHeight="46vh"
        />
        <Group gap="xs" wrap="nowrap">
          <Text c="dimmed" size="xs" flex={1}>
            {t(both === undefined ? "conflict.overlap" : "conflict.noOverlap")} {t("conflict.bothKept")}
          </Text>
          <Button variant="default" onClick={choose(theirs)}>
            {t("conflict.takeTheirs")}
          </Button>
          <Button variant={both === undefined ? "filled" : "default"} onClick={choose(mine)}>
            {t("conflict.keepMine")}
          </Button>
          {both !== undefined && <Button onClick={choose(both)}>{t("conflict.combine")}</Button>}
        </Group>
      </Stack>
    </Modal>
  );
}
