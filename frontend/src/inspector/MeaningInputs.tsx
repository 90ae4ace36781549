import { Textarea } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { bindText } from "./bind";
import type { Editing } from "./editing";
import { LinesInput } from "./LinesInput";
import { markAt } from "./seeking";

/** What tells the bot that a message has an intent, be it a trigger's or a named one. */
export function MeaningInputs({ of }: { of: Editing<Pick<Schemas["Intent"], "description" | "examples">> }) {
  return (
    <>
      <Textarea
        label={t("trigger.description")}
        description={t("trigger.descriptionHint")}
        minRows={2}
        {...bindText(of, "description")}
      />
      <LinesInput
        label={t("trigger.examples")}
        description={t("trigger.examplesHint")}
        minRows={4}
        {...markAt([...of.location, "examples"])}
        lines={of.value.examples}
        onChange={(examples) => of.set({ examples })}
      />
    </>
  );
}
