import { Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { NamedResponse, Schemas } from "../api/types";
import { bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { ListEditor } from "../inspector/ListEditor";
import type { Level } from "../inspector/Section";
import { Buttons } from "./Buttons";

function Variation({ of }: { of: Editing<Schemas["Variation"]> }) {
  const input = (key: "when" | "image" | "attachment" | "data") => ({
    className: "mono",
    label: t(`responses.${key}`),
    placeholder: t(`responses.${key}Hint`),
    ...bindText(of, key),
  });
  return (
    <>
      <Textarea label={t("response.text")} placeholder={t("response.textHint")} minRows={2} {...bindText(of, "text")} />
      <div>
        <Fold title={t("lists.buttons.title")} of={of} keys={["buttons"]}>
          <Buttons of={of} level="folded" />
        </Fold>
        <Fold title={t("responses.condition")} of={of} keys={["when"]}>
          <TextInput {...input("when")} />
        </Fold>
        <Fold title={t("responses.media")} of={of} keys={["image", "attachment", "data"]}>
          <TextInput {...input("image")} />
          <Textarea {...input("attachment")} />
          <Textarea {...input("data")} />
        </Fold>
        <Fold title={t("lists.cards.title")} of={of} keys={["cards"]}>
          <ListEditor of={of} list="cards" words="cards" look="boxes" level="folded" newItem={() => ({})}>
            {(card) => (
              <>
                <TextInput label={t("responses.cardTitle")} {...bindText(card, "title")} />
                <TextInput label={t("responses.cardSubtitle")} {...bindText(card, "subtitle")} />
                <Buttons of={card} level="inner" />
              </>
            )}
          </ListEditor>
        </Fold>
      </div>
    </>
  );
}

export function Variations({ of, level }: { of: Editing<NamedResponse>; level: Level }) {
  return (
    <ListEditor of={of} list="variations" words="variations" look="boxes" level={level} newItem={() => ({})}>
      {(variation) => <Variation of={variation} />}
    </ListEditor>
  );
}
