import { Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { ConditionNode, Schemas } from "../api/types";
import { assign, moveItem } from "../draft/objects";
import classes from "./inspector.module.css";
import { NextSelect } from "./NextSelect";
import { ItemActions, Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function ConditionSettings(props: NodeProps<ConditionNode>) {
  const { flow, node, edit, errorAt } = useEditing(props);
  const { branches = [] } = node;
  const add = () => edit((condition) => (condition.branches = [...branches, { when: "" }]));
  const change = (index: number, changes: Partial<Schemas["Branch"]>) =>
    edit((condition) => assign(condition.branches?.[index] ?? {}, changes), `branch ${index}`);

  return (
    <Section
      title={t("condition.branches")}
      hint={t("condition.hint")}
      add={{ label: t("condition.add"), onClick: add }}
    >
      <div className={classes.list}>
        {branches.map((branch, index) => {
          const name = t("condition.branch", { number: index + 1 });
          return (
            <div key={index} role="group" aria-label={name}>
              <div className={classes.row}>
                <strong className={classes.title}>{name}</strong>
                <ItemActions
                  name={name}
                  index={index}
                  count={branches.length}
                  onMove={(to) => edit((condition) => moveItem(condition.branches ?? [], index, to))}
                  onRemove={() => edit((condition) => condition.branches?.splice(index, 1))}
                />
              </div>
              <Stack gap="sm" p="sm" pt={0}>
                <TextInput
                  className="mono"
                  label={t("condition.when")}
                  placeholder={t("condition.whenExample")}
                  value={branch.when}
                  error={errorAt("branches", index, "when")}
                  onChange={(event) => change(index, { when: event.target.value })}
                />
                <NextSelect
                  label={t("condition.then")}
                  flow={flow}
                  from={node.id}
                  value={branch.next}
                  error={errorAt("branches", index, "next")}
                  onChange={(next) => change(index, { next })}
                />
              </Stack>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
