import { BaseEdge, getSmoothStepPath, Position, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { CARD_WIDTH } from "../draft/layout";

const CLEARANCE = 15;
const ARROW_TIP = 3;

/** An edge that leads back up a column goes around the cards, where it can be seen and picked. */
export const Wire = memo(function Wire({
  markerEnd,
  style,
  sourceX,
  sourceY,
  sourcePosition,
  targetX,
  targetY,
  targetPosition,
}: EdgeProps) {
  const loops = sourcePosition === Position.Bottom && targetY < sourceY && Math.abs(targetX - sourceX) < CARD_WIDTH;
  const [path] = getSmoothStepPath({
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
  return <BaseEdge path={path} markerEnd={markerEnd} style={style} />;
});
