/** What the bot recognises in any message, and where it keeps that. */
import { SimpleGrid, TagsInput, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas, Settings } from "../api/types";
import { nonEmpty } from "../draft/objects";
import { followEntity, followIntent, followSlot } from "../draft/references";
import { newNamed } from "../draft/slots";
import { bindText } from "../inspector/bind";
import { spelledOut, type Editing } from "../inspector/editing";
import { ListEditor } from "../inspector/ListEditor";
import { MeaningInputs } from "../inspector/MeaningInputs";
import { NameInput } from "../inspector/NameInput";
import { TypeSelect } from "../inspector/TypeSelect";
import { useIntentNames } from "../inspector/useNames";
import { SlotSettings } from "../slots/SlotSettings";
import { SlotSummary } from "../slots/SlotSummary";
import { Sheet } from "../ui/Page";

/** More than a row can show. */
const IN_GIST = 40;

const namesOf = (items: { name: string }[] = []) => items.map(({ name }) => name);
const valued = (value: string): Schemas["EntityValue"] => ({ value });

function EntitySettings({ of, names }: { of: Editing<Schemas["Entity"]>; names: string[] }) {
  const inFull = spelledOut(of, "values", valued, (item) => (item.synonyms?.length ? item : item.value));
  return (
    <>
      <SimpleGrid cols={3} spacing="xs">
        <NameInput of={of} names={names} follow={followEntity} />
        <TypeSelect of={of} among="entity_types" none={t("common.none")} />
        <TextInput
          className="mono"
          label={t("limits.pattern")}
          placeholder={t("entity.patternHint")}
          {...bindText(of, "pattern")}
        />
      </SimpleGrid>
      <ListEditor of={inFull} list="values" words="entityValues" look="lines" level="inner" newItem={() => valued("")}>
        {(item) => (
          <>
            <TextInput aria-label={t("value.value")} placeholder={t("value.value")} {...bindText(item, "value", "")} />
            <TagsInput
              aria-label={t("entity.synonyms")}
              placeholder={t("entity.synonyms")}
              value={item.value.synonyms ?? []}
              onChange={(synonyms) => item.set({ synonyms: nonEmpty(synonyms) })}
            />
          </>
        )}
      </ListEditor>
    </>
  );
}

function entityGist({ type, pattern, values = [] }: Schemas["Entity"]) {
  const listed = values
    .slice(0, IN_GIST)
    .map((item) => (typeof item === "string" ? item : item.value))
    .join(", ");
  return [type && t(`fieldTypes.${type}`), pattern, listed].filter(Boolean).join(" · ");
}

export function Vocabulary({ of }: { of: Editing<Settings> }) {
  const intents = useIntentNames();
  const shared = { of, look: "folds", level: "page" } as const;
  return (
    <>
      <Sheet>
        <ListEditor
          {...shared}
          list="intents"
          words="intents"
          newItem={(others) => newNamed("intent", others)}
          summary={(intent) => <small>{intent.description ?? intent.examples?.slice(0, IN_GIST).join(" · ")}</small>}
          afterRemove={({ name }, files) => followIntent(files, name)}
        >
          {(intent) => (
            <>
              <NameInput of={intent} names={intents} follow={followIntent} renames={{ kind: "intent" }} />
              <MeaningInputs of={intent} />
            </>
          )}
        </ListEditor>
      </Sheet>
      <Sheet>
        <ListEditor
          {...shared}
          list="entities"
          words="entities"
          newItem={(others) => newNamed("entity", others)}
          summary={(entity) => <small>{entityGist(entity)}</small>}
          afterRemove={({ name }, files) => followEntity(files, name)}
        >
          {(entity) => <EntitySettings of={entity} names={namesOf(of.value.entities)} />}
        </ListEditor>
      </Sheet>
      <Sheet>
        <ListEditor
          {...shared}
          list="slots"
          words="slots"
          newItem={(others) => newNamed("slot", others)}
          summary={(slot) => <SlotSummary slot={slot} />}
        >
          {(slot) => (
            <SlotSettings of={slot} names={namesOf(of.value.slots)} follow={followSlot} renames={{ kind: "slot" }} />
          )}
        </ListEditor>
      </Sheet>
    </>
  );
}
