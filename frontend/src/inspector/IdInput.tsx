import { TextInput } from "@mantine/core";
import { useState } from "react";

interface Props {
  label: string;
  id: string;
  faultOf: (id: string) => string | undefined;
  onRename: (id: string) => void;
}

/** Renames on Enter, on Ctrl+S or on leaving the input, and only to an id that can be used. */
export function IdInput({ label, id, faultOf, onRename }: Props) {
  const [typed, setTyped] = useState<string>();
  const wanted = typed?.trim() ?? id;
  const fault = wanted === id ? undefined : faultOf(wanted);
  function apply() {
    if (wanted !== id && !fault) onRename(wanted);
    setTyped(undefined);
  }
  return (
    <TextInput
      className="mono"
      label={label}
      value={typed ?? id}
      error={fault}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={apply}
      onKeyDown={(event) => {
        const saves = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
        if ((event.key === "Enter" || saves) && !fault && !event.nativeEvent.isComposing) apply();
        if (event.key === "Escape") setTyped(undefined);
      }}
    />
  );
}
