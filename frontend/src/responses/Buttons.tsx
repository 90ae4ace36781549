import { TextInput } from "@mantine/core";
import { t } from "i18next";
import type { ResponseNode } from "../api/types";
import { bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { ListEditor } from "../inspector/ListEditor";
import type { Level } from "../inspector/Section";

interface Props {
  of: Editing<Pick<ResponseNode, "buttons">>;
  level?: Level;
  words?: "buttons" | "ownButtons";
}

export function Buttons({ of, level, words = "buttons" }: Props) {
  return (
    <ListEditor of={of} list="buttons" words={words} look="lines" level={level} newItem={() => ({ title: "" })}>
      {(button) => (
        <>
          <TextInput
            aria-label={t("response.buttonTitle")}
            placeholder={t("response.buttonTitle")}
            {...bindText(button, "title", "")}
          />
          <TextInput
            className="mono"
            aria-label={t("response.buttonPayload")}
            placeholder={button.value.title || t("response.buttonPayload")}
            {...bindText(button, "payload")}
          />
        </>
      )}
    </ListEditor>
  );
}
