import { TextInput } from "@mantine/core";
import { t } from "i18next";
import type { ConditionNode } from "../api/types";
import { bindText } from "./bind";
import { ListEditor } from "./ListEditor";
import { NextSelect } from "./NextSelect";
import { useEditing, type NodeProps } from "./useEditing";

export function ConditionSettings(props: NodeProps<ConditionNode>) {
  return (
    <ListEditor of={useEditing(props)} list="branches" words="branches" look="boxes" newItem={() => ({ when: "" })}>
      {(branch) => (
        <>
          <TextInput
            className="mono"
            label={t("condition.when")}
            placeholder={t("condition.whenExample")}
            {...bindText(branch, "when", "")}
          />
          <NextSelect label={t("condition.then")} from={props} of={branch} at="next" />
        </>
      )}
    </ListEditor>
  );
}
