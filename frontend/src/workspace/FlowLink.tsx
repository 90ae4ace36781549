import { Anchor } from "@mantine/core";
import type { MouseEvent, PropsWithChildren } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { useBot } from "./context";

export function FlowLink({ flow, node, children }: PropsWithChildren<{ flow: string; node?: string }>) {
  return (
    // On a card, the click must neither drag nor select it: that would lead back to the card's own flow.
    <Anchor
      component={Link}
      href={paths.flow(useBot().id, flow, node)}
      className="nodrag"
      inherit
      onClick={(event: MouseEvent) => event.stopPropagation()}
    >
      {children}
    </Anchor>
  );
}
