import type { Schemas } from "../api/types";
import { ListEditor } from "./ListEditor";
import { useEditing, type NodeProps } from "./useEditing";
import { ValueInputs } from "./ValueInputs";

export function SetSettings(props: NodeProps<Schemas["SetNode"]>) {
  return (
    <ListEditor of={useEditing(props)} list="slots" words="values" look="boxes" newItem={() => ({ name: "" })}>
      {(value) => <ValueInputs of={value} />}
    </ListEditor>
  );
}
