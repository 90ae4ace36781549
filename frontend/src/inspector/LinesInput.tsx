import { Textarea, type TextareaProps } from "@mantine/core";
import { useState } from "react";
import { nonEmpty, same } from "../draft/objects";

interface Props extends Omit<TextareaProps, "value" | "onChange"> {
  lines: string[] | undefined;
  onChange: (lines: string[] | undefined) => void;
}

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** A list of texts, one a line. Blank lines and outer spaces stay on screen while typing, but are not saved. */
export function LinesInput({ lines = [], onChange, ...props }: Props) {
  const [typed, setTyped] = useState("");
  return (
    <Textarea
      {...props}
      value={same(linesOf(typed), lines) ? typed : lines.join("\n")}
      onChange={(event) => {
        setTyped(event.target.value);
        onChange(nonEmpty(linesOf(event.target.value)));
      }}
    />
  );
}
