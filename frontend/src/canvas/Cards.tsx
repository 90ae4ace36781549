import { IconCode } from "@tabler/icons-react";
import { Handle, Position, useUpdateNodeInternals, type NodeProps } from "@xyflow/react";
import { t } from "i18next";
import { memo, useEffect, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { placeOf } from "../chat/conversation";
import { findExit } from "../draft/exits";
import { rolesOf } from "../draft/flows";
import { kindOf } from "../draft/nodes";
import { same } from "../draft/objects";
import { problemsOfNode } from "../draft/problems";
import { activeScripts } from "../draft/scriptUses";
import { useChat, useDraft } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import classes from "./Cards.module.css";
import type { StartCard, StepCard } from "./elements";
import { Exits } from "./Exits";
import { KindIcon } from "./KindIcon";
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

/** Subscribes to plain values about its own node, so that a change elsewhere in the flow does not draw it again. */
export const StepCardView = memo(function StepCardView({ id, data: { flowId, node }, selected }: NodeProps<StepCard>) {
  const problems = useDraft((state) => problemsOfNode(state.status.problems, flowId, node).length);
  const listenFlow = useDraft((state) => state.files.settings.listen_flow);
  const live = useChat((state) => same(placeOf(state, listenFlow), { flow: flowId, node: node.id }));
  const kind = kindOf(node);
  const scripts = activeScripts(node);
  const hasNext = !!findExit(node, "next");
  useMeasuredHandle(id, hasNext);
  return (
    <div
      className={classes.card}
      data-selected={selected || undefined}
      data-live={live || undefined}
      data-faulty={problems > 0 || undefined}
    >
      <Handle type="target" position={Position.Top} className={classes.inlet} isConnectableStart={false} />
      {live && <span className={classes.live}>{t("canvas.live")}</span>}
      <div className={classes.header}>
        <KindIcon kind={kind} />
        <strong>{node.id}</strong>
        {problems ? <ProblemMark count={problems} /> : <small>{t(`kindsShort.${kind}`)}</small>}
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
      <p className={classes.line}>{ways.join(" · ") || t("canvas.noTrigger")}</p>
      <Handle type="source" id="next" position={Position.Bottom} className={classes.outlet} />
    </div>
  );
});
