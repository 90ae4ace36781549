import { useReactFlow, useViewportStore } from "@xyflow/react";
import { memo, useMemo, type PointerEvent } from "react";
import type { Flow } from "../api/types";
import { around, boxesOf, startBox, type Box } from "../draft/space";
import classes from "./Canvas.module.css";

/** On a narrower canvas it would run into the buttons. */
const ROOM_NEEDED = 330;
const MARGIN = 80;

const outline = ({ x, y, width, height }: Box) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** Drawn from the draft as one path, so a drag costs it nothing. It shows only while part of the flow is out of view. */
export const Minimap = memo(function Minimap({ flow, selected }: { flow: Flow; selected: string[] }) {
  const view = useReactFlow();
  const { transform, width, height } = useViewportStore();
  const { whole, cards, picked } = useMemo(() => {
    const byId = boxesOf(flow);
    const boxes = [startBox(flow), ...byId.values()];
    const chosen = selected.flatMap((id) => byId.get(id) ?? []);
    return { whole: around(boxes), cards: boxes.map(outline).join(""), picked: chosen.map(outline).join("") };
  }, [flow, selected]);

  const [x, y, zoom] = transform;
  const seen = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  const both = around([seen, whole]);
  if (width < ROOM_NEEDED || (both.width <= seen.width + 1 && both.height <= seen.height + 1)) return null;

  function moveTo({ currentTarget, clientX, clientY, pointerId, buttons }: PointerEvent<SVGSVGElement>) {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const point = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    void view.setCenter(point.x, point.y, { zoom });
  }

  return (
    <svg
      className={`${classes.floating} ${classes.minimap}`}
      viewBox={`${whole.x - MARGIN} ${whole.y - MARGIN} ${whole.width + 2 * MARGIN} ${whole.height + 2 * MARGIN}`}
      aria-hidden
      data-minimap
      onPointerDown={moveTo}
      onPointerMove={moveTo}
    >
      <path d={cards} />
      <path d={picked} data-selected />
      <rect {...seen} />
    </svg>
  );
});
