import { Button, Group } from "@mantine/core";
import { t } from "i18next";
import { Notice } from "../ui/Notice";
import { useBot, useChat } from "../workspace/context";

/** The dev chat reaches no inbox, so its author plays the person. */
export function HandoverBar() {
  const { chat } = useBot();
  const isOpen = useChat((state) => state.handed_over && !state.queue.length);
  return (
    isOpen && (
      <Notice>
        {t("handover.rehearse.lead")}
        <Group gap={4} mt={4}>
          {(["handed_back", "timed_out"] as const).map((did) => (
            <Button key={did} size="compact-xs" variant="default" onClick={() => chat.endHandover(did)}>
              {t(`handover.rehearse.steps.${did}`)}
            </Button>
          ))}
        </Group>
      </Notice>
    )
  );
}
