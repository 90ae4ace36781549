import { TextInput, type TextInputProps } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { matches } from "../palette/shortcuts";
import { useBot } from "../workspace/context";

interface Props extends Pick<TextInputProps, "label" | "error"> {
  id: string;
  faultOf: (id: string) => string | undefined;
  onRename: (id: string) => void;
}

/** Renames on Enter, on Ctrl+S or on leaving the input, and only to an id that can be used. */
export function IdInput({ id, error, faultOf, onRename, ...props }: Props) {
  const { draft } = useBot();
  const [typing, setTyping] = useState<{ over: string; text: string }>();
  // If something else has come to stand here, what was typed is not meant for it.
  if (typing && typing.over !== id) setTyping(undefined);
  const wanted = typing?.text.trim() ?? id;
  const fault = wanted === id ? undefined : faultOf(wanted);
  useWindowEvent("beforeunload", (event) => wanted !== id && event.preventDefault());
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
        if ((event.key === "Enter" || matches("mod+s", event)) && !fault && !event.nativeEvent.isComposing) apply();
        if (event.key === "Escape") setTyping(undefined);
        // Once a name applies, the browser's undo would bring back the old text and leave the draft as it is.
        const redoes = matches("mod+shift+z", event) || matches("mod+y", event);
        if (typing || !(redoes || matches("mod+z", event))) return;
        event.preventDefault();
        if (redoes) draft.redo();
        else draft.undo();
      }}
    />
  );
}
