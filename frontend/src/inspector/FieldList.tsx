import { Input, UnstyledButton } from "@mantine/core";
import { IconChevronRight, IconCode } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import type { FormNode } from "../api/types";
import { isOn, newField } from "../draft/nodes";
import { moveItem } from "../draft/objects";
import { ProblemMark } from "../workspace/Problems";
import { FieldSettings } from "./FieldSettings";
import classes from "./inspector.module.css";
import { ItemActions, Section } from "./Section";
import type { Editing } from "./useEditing";

export function FieldList(editing: Editing<FormNode>) {
  const { node, edit, errorAt, hasErrorUnder } = editing;
  const { fields = [] } = node;
  const [opened, setOpened] = useState(() =>
    fields.length === 1 ? 0 : fields.findIndex((_, index) => hasErrorUnder("fields", index)),
  );
  const error = errorAt("fields");

  function add() {
    edit((form) => (form.fields = [...fields, newField(fields)]));
    setOpened(fields.length);
  }

  function move(from: number, to: number) {
    edit((form) => moveItem(form.fields ?? [], from, to));
    if (opened === from || opened === to) setOpened(opened === from ? to : from);
  }

  function remove(index: number) {
    edit((form) => form.fields?.splice(index, 1));
    setOpened(-1);
  }

  return (
    <Section
      title={t("form.fields")}
      hint={fields.length ? undefined : t("form.fieldsHint")}
      add={{ label: t("form.addField"), onClick: add }}
    >
      {error && <Input.Error>{error}</Input.Error>}
      <div className={classes.list}>
        {fields.map((field, index) => (
          <div key={index} role="group" aria-label={t("form.field", { name: field.name })}>
            <div className={classes.row}>
              <UnstyledButton
                className={classes.toggle}
                aria-expanded={opened === index}
                onClick={() => setOpened(opened === index ? -1 : index)}
              >
                <IconChevronRight size={14} className={classes.chevron} />
                <strong>{field.name}</strong>
                <small>
                  {t(`fieldTypes.${field.type ?? "text"}`)}
                  {field.required === false && ` · ${t("field.optional")}`}
                </small>
                {isOn(field.validator) && (
                  <IconCode
                    size={14}
                    color="var(--mantine-color-anchor)"
                    role="img"
                    aria-label={t("canvas.scripts.fieldValidator")}
                  />
                )}
                <ProblemMark count={Number(hasErrorUnder("fields", index))} />
              </UnstyledButton>
              <ItemActions
                name={field.name}
                index={index}
                count={fields.length}
                onMove={(to) => move(index, to)}
                onRemove={() => remove(index)}
              />
            </div>
            {opened === index && <FieldSettings {...editing} field={field} index={index} />}
          </div>
        ))}
      </div>
    </Section>
  );
}
