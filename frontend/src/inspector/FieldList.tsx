import type { FormNode } from "../api/types";
import type { Files } from "../draft/files";
import { formsOf } from "../draft/graph";
import { own } from "../draft/objects";
import { fieldNames, followField, followSlot } from "../draft/references";
import { newNamed } from "../draft/slots";
import { SlotSettings } from "../slots/SlotSettings";
import { SlotSummary } from "../slots/SlotSummary";
import { ListEditor } from "./ListEditor";
import { useEditing, type NodeProps } from "./useEditing";

export function FieldList(props: NodeProps<FormNode>) {
  const { flowId, node } = props;
  const names = fieldNames([node]);

  function follow(files: Files, from: string, to?: string) {
    const form = formsOf(own(files.flows, flowId) ?? {}).find(({ id }) => id === node.id);
    if (!form) return;
    followField(files, flowId, form, from, to);
    if (to) followSlot(files, from, to, form);
  }

  return (
    <ListEditor
      of={useEditing(props)}
      list="fields"
      words="fields"
      look="folds"
      newItem={(others) => newNamed("field", others)}
      summary={(field) => <SlotSummary slot={field} />}
      afterRemove={(field, files) => follow(files, field.name)}
    >
      {(field, index) => (
        <SlotSettings
          of={field}
          names={names}
          follow={follow}
          renames={{ kind: "slot", flow: flowId, form: node.id }}
          earlier={names.slice(0, index)}
        />
      )}
    </ListEditor>
  );
}
