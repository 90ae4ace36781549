import { Anchor } from "@mantine/core";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { useBot } from "../workspace/context";

export function ScriptLink({ script, line }: { script: string; line: number | null }) {
  const { id } = useBot();
  return (
    <Anchor component={Link} href={paths.script(id, script, line)} inherit>
      {line ? `${script}:${line}` : script}
    </Anchor>
  );
}
