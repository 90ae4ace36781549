/** What the bot recognises in any message, and where it keeps that. */
import { t } from "i18next";
import { memo } from "react";
import type { Schemas } from "../api/types";
import { followEntity, followIntent, followSlot } from "../draft/references";
import { newNamed } from "../draft/slots";
import { ListEditor } from "../inspector/ListEditor";
import { MeaningInputs } from "../inspector/MeaningInputs";
import { NameInput } from "../inspector/NameInput";
import { useSettingsEditing } from "../inspector/useEditing";
import { useIntentNames } from "../inspector/useNames";
import { SlotSettings } from "../slots/SlotSettings";
import { SlotSummary } from "../slots/SlotSummary";
import { Sheet } from "../ui/Page";
import { EntitySettings } from "./EntitySettings";

/** More than a row can show. */
const IN_GIST = 40;

const namesOf = (items: { name: string }[] = []) => items.map(({ name }) => name);

function entityGist({ type, dimension, pattern, values = [], lookup }: Schemas["Entity"]) {
  const listed = values
    .slice(0, IN_GIST)
    .map((item) => (typeof item === "string" ? item : item.value))
    .join(", ");
  return [
    type && t(`fieldTypes.${type}`),
    dimension && t(`entity.dimensions.${dimension}`),
    pattern,
    listed,
    lookup?.slice(0, 200),
  ]
    .flat()
    .filter(Boolean)
    .join(" · ");
}

const SHARED = { look: "folds", level: "page" } as const;

function Intents() {
  const of = useSettingsEditing((key) => key === "intents");
  const intents = useIntentNames();
  return (
    <ListEditor
      {...SHARED}
      of={of}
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
  );
}

function Entities() {
  const of = useSettingsEditing((key) => key === "entities");
  return (
    <ListEditor
      {...SHARED}
      of={of}
      list="entities"
      words="entities"
      newItem={(others) => newNamed("entity", others)}
      summary={(entity) => <small>{entityGist(entity)}</small>}
      afterRemove={({ name }, files) => followEntity(files, name)}
    >
      {(entity) => <EntitySettings of={entity} names={namesOf(of.value.entities)} />}
    </ListEditor>
  );
}

function Slots() {
  const of = useSettingsEditing((key) => key === "slots");
  return (
    <ListEditor
      {...SHARED}
      of={of}
      list="slots"
      words="slots"
      newItem={(others) => newNamed("slot", others)}
      summary={(slot) => <SlotSummary slot={slot} />}
    >
      {(slot) => (
        <SlotSettings of={slot} names={namesOf(of.value.slots)} follow={followSlot} renames={{ kind: "slot" }} />
      )}
    </ListEditor>
  );
}

/** Each list can be long, so typing in one draws no other. */
export const Vocabulary = memo(function Vocabulary() {
  return (
    <>
      <Sheet>
        <Intents />
      </Sheet>
      <Sheet>
        <Entities />
      </Sheet>
      <Sheet>
        <Slots />
      </Sheet>
    </>
  );
});
