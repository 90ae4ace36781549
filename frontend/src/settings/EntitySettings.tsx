import { Checkbox, Select, SimpleGrid, TagsInput, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { nonEmpty } from "../draft/objects";
import { followEntity, followLabel } from "../draft/references";
import { newNamed } from "../draft/slots";
import { bindFlag, bindName, bindText } from "../inspector/bind";
import { spelledOut, type Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { LinesInput } from "../inspector/LinesInput";
import { ListEditor } from "../inspector/ListEditor";
import { NameInput } from "../inspector/NameInput";
import { markAt } from "../inspector/seeking";
import { TypeSelect } from "../inspector/TypeSelect";

type Entity = Schemas["Entity"];

const valued = (value: string): Schemas["EntityValue"] => ({ value });

/** The first problem of a list of texts, or of any of its lines. */
function errorIn<Part>(of: Editing<Part>, key: string) {
  return of.errorAt(...(of.problems.find(({ location }) => location?.[0] === key)?.location ?? [key]));
}

function Contexts({ of, example }: { of: Editing<Pick<Entity, "contexts">>; example: string }) {
  return (
    <LinesInput
      label={t("entity.contexts")}
      description={t("entity.contextsHint")}
      placeholder={example}
      minRows={2}
      {...markAt([...of.location, "contexts"])}
      error={errorIn(of, "contexts")}
      lines={of.value.contexts}
      onChange={(contexts) => of.set({ contexts })}
    />
  );
}

function Labels({ of, kind }: { of: Editing<Entity>; kind: "role" | "group" }) {
  const list = `${kind}s` as const;
  const names = (of.value[list] ?? []).map(({ name }) => name);
  return (
    <ListEditor
      of={of}
      list={list}
      words={list}
      look="folds"
      level="inner"
      newItem={(others) => newNamed(kind, others)}
      summary={({ contexts }) => <small>{contexts?.join(" · ")}</small>}
    >
      {(label) => (
        <>
          <NameInput
            of={label}
            names={names}
            follow={(files, from, to) => followLabel(files, of.value.name, kind, from, to)}
          />
          <Contexts of={label} example={t("entity.labelExample")} />
        </>
      )}
    </ListEditor>
  );
}

function Values({ of }: { of: Editing<Entity> }) {
  const inFull = spelledOut(of, "values", valued, (item) =>
    item.synonyms?.length || item.needs_context ? item : item.value,
  );
  const offersContext = !!of.value.contexts?.length || inFull.value.values?.some((item) => item.needs_context);
  return (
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
          {offersContext && (
            <Checkbox flex="none" m={7} label={t("entity.needsContext")} {...bindFlag(item, "needs_context")} />
          )}
        </>
      )}
    </ListEditor>
  );
}

export function EntitySettings({ of, names }: { of: Editing<Entity>; names: string[] }) {
  const dimensions: Record<NonNullable<Entity["dimension"]>, string> = t("entity.dimensions", { returnObjects: true });
  const labelOf = (name: string) => dimensions[name as keyof typeof dimensions];
  return (
    <>
      <SimpleGrid cols={3} spacing="xs">
        <NameInput of={of} names={names} follow={followEntity} renames={{ kind: "entity" }} />
        <TypeSelect of={of} among="entity_types" none={t("common.none")} />
        <Textarea
          className="mono"
          label={t("limits.pattern")}
          placeholder={t("entity.patternHint")}
          {...markAt([...of.location, "pattern"])}
          error={errorIn(of, "pattern")}
          value={[of.value.pattern ?? []].flat().join("\n")}
          onChange={({ target: { value } }) =>
            of.set({ pattern: value.includes("\n") ? value.split("\n") : value || undefined })
          }
        />
      </SimpleGrid>
      <Values of={of} />
      <div>
        <Fold title={t("entity.lookup")} of={of} keys={["lookup"]}>
          {/* Fitting its height to thousands of lines would slow every key. */}
          <Textarea
            aria-label={t("entity.lookup")}
            description={t("entity.lookupHint")}
            autosize={false}
            rows={8}
            wrap="off"
            {...bindText(of, "lookup")}
          />
        </Fold>
        <Fold title={t("entity.contexts")} of={of} keys={["contexts", "open"]}>
          <Contexts of={of} example={t("entity.contextExample")} />
          <Checkbox label={t("entity.open")} description={t("entity.openHint")} {...bindFlag(of, "open")} />
        </Fold>
        <Fold title={t("entity.labels")} of={of} keys={["roles", "groups"]}>
          <Labels of={of} kind="role" />
          <Labels of={of} kind="group" />
        </Fold>
        <Fold title={t("entity.dimension")} of={of} keys={["dimension"]}>
          <Select
            aria-label={t("entity.dimension")}
            description={t("entity.dimensionHint")}
            {...bindName(of, "dimension", Object.keys(dimensions), { none: t("common.none"), labelOf })}
          />
        </Fold>
      </div>
    </>
  );
}
