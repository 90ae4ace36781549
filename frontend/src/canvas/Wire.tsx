import { Group } from "@mantine/core";
import { BaseEdge, EdgeToolbar, getSmoothStepPath, Position, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { CARD_WIDTH } from "../draft/layout";
import { CommandButton } from "../palette/CommandButton";
import classes from "./Canvas.module.css";
import { START, type WireEdge } from "./elements";

const CLEARANCE = 15;
const LANE_WIDTH = 6;
const MAX_LANES = 4;
const ARROW_TIP = 3;
const MAX_CAPTION = 22;

const shortened = (text: string) => (text.length > MAX_CAPTION ? `${text.slice(0, MAX_CAPTION - 1)}…` : text);

/** An edge that leads back up a column goes around the cards, where it can be seen and picked. */
export const Wire = memo(function Wire(edge: EdgeProps<WireEdge>) {
  const { id, data, label, sourceY, sourcePosition, targetX, targetY, targetPosition } = edge;
  const lane = Math.min(data?.lane ?? 0, MAX_LANES - 1) * LANE_WIDTH;
  const sourceX = edge.sourceX + lane;
  const loops = sourcePosition === Position.Bottom && targetY < sourceY && Math.abs(targetX - sourceX) < CARD_WIDTH;
  const [path, x, y] = getSmoothStepPath({
    sourceX,
    sourceY,
    sourcePosition,
    targetX,
    targetY: targetY - ARROW_TIP,
    targetPosition,
    centerX: loops ? Math.min(sourceX, targetX) - CARD_WIDTH / 2 - CLEARANCE : undefined,
    offset: CLEARANCE,
    borderRadius: 12,
  });
  return (
    <>
      <BaseEdge
        path={lane ? `M${edge.sourceX} ${sourceY}L${path.slice(1)}` : path}
        markerEnd={edge.markerEnd}
        style={edge.style}
      />
      {typeof label === "string" && label && (
        <text className={classes.caption} x={targetX + 9} y={targetY - 5}>
          {shortened(label)}
        </text>
      )}
      {edge.selected && (
        <EdgeToolbar edgeId={id} x={x + 8} y={y} alignX="left" isVisible>
          <Group gap={0} wrap="nowrap" className={`${classes.floating} nopan`}>
            <CommandButton id="insert" size="sm" />
            {edge.source !== START && <CommandButton id="disconnect" size="sm" />}
          </Group>
        </EdgeToolbar>
      )}
    </>
  );
});
