import { Anchor } from "@mantine/core";
import type { MouseEvent, PropsWithChildren } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { useBot } from "./context";

interface Props {
  flow: string;
  node?: string;
  tabIndex?: number;
}

export function FlowLink({ flow, node, tabIndex, children }: PropsWithChildren<Props>) {
  return (
    // On a card, the click must neither drag nor select it: that would lead back to the card's own flow.
    <Anchor
      component={Link}
      href={paths.flow(useBot().id, flow, node)}
      className="nodrag"
      inherit
      tabIndex={tabIndex}
      onClick={(event: MouseEvent) => event.stopPropagation()}
    >
      {children}
    </Anchor>
  );
}
