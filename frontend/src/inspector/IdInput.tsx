import { TextInput } from "@mantine/core";
import { useState } from "react";

interface Props {
  label: string;
  id: string;
  faultOf: (id: string) => string | undefined;
  onRename: (id: string) => void;
}

/** Renames on Enter or on leaving the input, and only to an id that can be used. */
export function IdInput({ label, id, faultOf, onRename }: Props) {
  const [typed, setTyped] = useState(id);
  const wanted = typed.trim();
  const fault = wanted === id ? undefined : faultOf(wanted);
  function apply() {
    if (wanted !== id && !fault) onRename(wanted);
    else setTyped(id);
  }
  return (
    <TextInput
      className="mono"
      label={label}
      value={typed}
      error={fault}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={apply}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !fault && !event.nativeEvent.isComposing) apply();
        if (event.key === "Escape") setTyped(id);
      }}
    />
  );
}
