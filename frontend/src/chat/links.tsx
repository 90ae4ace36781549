import { Anchor } from "@mantine/core";
import type { PropsWithChildren } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { useBot } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";

export function ScriptLink({ script, line, children }: PropsWithChildren<{ script: string; line?: number | null }>) {
  const { id } = useBot();
  return (
    <Anchor component={Link} href={paths.script(id, script, line)} inherit>
      {children ?? (line ? `${script}:${line}` : script)}
    </Anchor>
  );
}

export function PlaceLink({ flow, node }: Schemas["Place"]) {
  return (
    <FlowLink flow={flow} node={node}>
      {flow} › {node}
    </FlowLink>
  );
}

const FRAME = /(File "scripts\/[^"\n]+", line \d+)/;

/** A text in which each frame of a traceback opens its script at its line. */
export function WithFrames({ text }: { text: string }) {
  return text.split(FRAME).map((part, index) => {
    const [, script, line] = (index % 2 && /"scripts\/(.+)", line (\d+)/.exec(part)) || [];
    if (!script) return part;
    return (
      <ScriptLink key={index} script={script} line={Number(line)}>
        {part}
      </ScriptLink>
    );
  });
}
