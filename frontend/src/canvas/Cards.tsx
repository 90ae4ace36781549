import { IconCheck, IconCode } from "@tabler/icons-react";
import { Handle, Position, useUpdateNodeInternals, type NodeProps } from "@xyflow/react";
import { t } from "i18next";
import { memo, useEffect, useRef, type CSSProperties } from "react";
import { useShallow } from "zustand/shallow";
import { useIsLive } from "../chat/live";
import { findExit } from "../draft/exits";
import { rolesOf } from "../draft/flows";
import { kindOf } from "../draft/nodes";
import { problemsOfNode } from "../draft/problems";
import { allNodes } from "../draft/references";
import { activeScripts } from "../draft/scriptUses";
import { useCoverage } from "../tests/coverage";
import { useDraft } from "../workspace/context";
import classes from "./Cards.module.css";
import type { StartCard, StepCard } from "./elements";
import { Exits } from "./Exits";
import { Faults } from "./Faults";
import { KindIcon, tintOf } from "./KindIcon";
import { Summary } from "./Summary";

/** xyflow looks for handles only when a card changes size, and the bottom one can come and go without that. */
function useMeasuredHandle(card: string, shown: boolean) {
  const measure = useUpdateNodeInternals();
  const measured = useRef(shown);
  useEffect(() => {
    if (measured.current !== shown) measure(card);
    measured.current = shown;
  }, [card, shown, measure]);
}

/** xyflow passes a card its position too, which changes with each frame of a drag. */
export function StepCardView({ id, data, selected }: NodeProps<StepCard>) {
  return <Step id={id} {...data} selected={selected} />;
}

/** Subscribes to plain values about its own node, so that a change elsewhere in the flow does not draw it again. */
const Step = memo(function Step(props: StepCard["data"] & { id: string; selected: boolean }) {
  const { id, flowId, node, stray, selected } = props;
  const problems = useDraft(useShallow((state) => problemsOfNode(state.status.problems, flowId, node)));
  const live = useIsLive(flowId, node.id);
  const coverage = useCoverage(flowId, node.id);
  const kind = kindOf(node);
  const scripts = activeScripts(node);
  const hasNext = !!findExit(node, "next");
  useMeasuredHandle(id, hasNext);
  return (
    <div
      className={classes.card}
      data-selected={selected || undefined}
      data-coverage={coverage}
      data-live={live || undefined}
      data-faulty={problems.length > 0 || undefined}
      style={{ "--tint": tintOf(kind) } as CSSProperties}
    >
      <Handle type="target" position={Position.Top} className={classes.inlet} isConnectableStart={false} />
      {stray && <small className={classes.stray}>{t("canvas.stray")}</small>}
      {live && <span className={classes.live}>{t("canvas.live")}</span>}
      {coverage && (
        <span className={classes.coverage}>
          {coverage === "visited" && <IconCheck size={11} />}
          {t(`canvas.coverage.${coverage}`)}
        </span>
      )}
      <div className={classes.header}>
        <KindIcon kind={kind} />
        <strong>{node.id}</strong>
        {problems[0] ? <Faults first={problems[0]} problems={problems} /> : <small>{t(`kindsShort.${kind}`)}</small>}
      </div>
      <Summary node={node} />
      {scripts.length > 0 && (
        <div className={classes.scripts}>
          <IconCode size={13} />
          {scripts.map((role) => t(`canvas.scripts.${role}`)).join(" · ")}
        </div>
      )}
      <Exits node={node} selected={selected} />
      {hasNext && <Handle type="source" id="next" position={Position.Bottom} className={classes.outlet} />}
    </div>
  );
});

export const StartCardView = memo(function StartCardView({ data: { flowId, trigger } }: NodeProps<StartCard>) {
  const roles = useDraft(useShallow((state) => rolesOf(state.files.settings, flowId)));
  const isCalled = useDraft(
    ({ files }) => !trigger && allNodes(files).some((node) => "flow" in node && node.flow === flowId),
  );
  const example = trigger?.examples?.[0];
  const byUser = example
    ? t("canvas.example", { example })
    : trigger?.description || trigger?.intents?.join(", ") || `/${flowId}`;
  const ways = [...roles.map((role) => t(`flows.roleHints.${role}`)), ...(trigger ? [byUser] : [])];
  return (
    <div className={classes.card} data-start>
      <div className={classes.header}>
        <KindIcon kind="start" />
        <strong>{t("canvas.start")}</strong>
        {trigger && <small>{t("trigger.title")}</small>}
      </div>
      <p className={classes.line}>{ways.join(" · ") || t(isCalled ? "canvas.called" : "canvas.noTrigger")}</p>
      <Handle type="source" id="next" position={Position.Bottom} className={classes.outlet} />
    </div>
  );
});
