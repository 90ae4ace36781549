import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useMemo, useState } from "react";
import { api, unwrap } from "../api/client";
import { useSettingsEditing } from "../inspector/useEditing";
import { EditableBy } from "../team/Restricted";
import { Sheet } from "../ui/Page";
import { useBot } from "../workspace/context";
import { Preview } from "./Preview";
import classes from "./redaction.module.css";
import { RuleList } from "./RuleList";

const PAUSE_MS = 150;
/** By bot. Authors try real numbers here, so a sample is stored nowhere. */
const samples = new Map<string, string>();

export function RedactionPage() {
  const { id } = useBot();
  const editing = useSettingsEditing();
  const rules = editing.value.redact;
  const [text, setText] = useState(() => samples.get(id) ?? t("redaction.exampleReply"));
  const [body] = useDebouncedValue(
    useMemo(() => ({ rules: rules ?? [], text }), [rules, text]),
    PAUSE_MS,
  );
  const { data, error } = useQuery({
    queryKey: ["redaction", body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/editor/redaction/preview", { body, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  function changeText(changed: string) {
    samples.set(id, changed);
    setText(changed);
  }

  return (
    <div className={classes.columns} data-editor>
      <Sheet>
        <EditableBy>
          <RuleList of={editing} parts={data?.parts ?? []} />
        </EditableBy>
      </Sheet>
      <Sheet>
        <Preview text={text} onChange={changeText} rules={rules ?? []} preview={data} error={error} />
      </Sheet>
    </div>
  );
}
