import { Button, CloseButton } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { t } from "i18next";
import { useMemo, useRef } from "react";
import { IconButton } from "../ui/IconButton";
import { useBot, useChat } from "../workspace/context";
import classes from "./chat.module.css";
import { changedFrom, type Rerun } from "./rerun";

function progress({ steps: [step, ...rest], waitsFor }: Rerun, changed: number): string {
  if (!step) return changed ? t("chat.rerun.changed", { count: changed }) : t("chat.rerun.same");
  if (waitsFor !== "secret")
    return t(waitsFor ? "chat.rerun.paused" : "chat.rerun.running", { count: rest.length + 1 });
  if (step.request.type === "set_slot") return t("chat.rerun.maskedSlot", { name: step.request.name });
  return t("chat.rerun.maskedMessage");
}

export function RerunBar() {
  const { chat } = useBot();
  const rerun = useChat((state) => state.rerun);
  const turns = useChat((state) => state.turns);
  const changed = useMemo(() => turns.filter((turn) => changedFrom(rerun, turn) !== undefined).length, [rerun, turns]);
  const visits = useRef(0);

  function showNextChange() {
    const marks = document.getElementsByClassName(String(classes.changed));
    marks[visits.current++ % marks.length]?.scrollIntoView({ block: "center" });
  }

  if (!rerun) return null;
  return (
    <div className={classes.rerun}>
      <span role="status" aria-label={t("chat.rerun.title")}>
        {progress(rerun, changed)}
      </span>
      {rerun.waitsFor === "author" && rerun.steps.length > 0 && (
        <Button variant="default" size="compact-xs" onClick={chat.continueRerun}>
          {t("chat.rerun.continue")}
        </Button>
      )}
      {changed > 0 && (
        <IconButton icon={IconChevronDown} size={22} mr={-6} label={t("chat.rerun.next")} onClick={showNextChange} />
      )}
      <CloseButton size="sm" aria-label={t("chat.rerun.end")} onClick={chat.endRerun} />
    </div>
  );
}
