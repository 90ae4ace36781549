import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

interface Props extends Pick<TextInputProps, "label" | "error"> {
  id: string;
  faultOf: (id: string) => string | undefined;
  onRename: (id: string) => void;
}

/** Renames on Enter, on Ctrl+S or on leaving the input, and only to an id that can be used. */
export function IdInput({ id, error, faultOf, onRename, ...props }: Props) {
  const [typing, setTyping] = useState<{ over: string; text: string }>();
  // If something else has come to stand here, what was typed is not meant for it.
  if (typing && typing.over !== id) setTyping(undefined);
  const wanted = typing?.text.trim() ?? id;
  const fault = wanted === id ? undefined : faultOf(wanted);
  function apply() {
    if (wanted !== id && !fault) onRename(wanted);
    setTyping(undefined);
  }
  return (
    <TextInput
      {...props}
      className="mono"
      value={typing?.text ?? id}
      error={wanted === id ? error : fault}
      onChange={(event) => setTyping({ over: id, text: event.target.value })}
      onBlur={apply}
      onKeyDown={(event) => {
        const saves = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
        if ((event.key === "Enter" || saves) && !fault && !event.nativeEvent.isComposing) apply();
        if (event.key === "Escape") setTyping(undefined);
      }}
    />
  );
}
