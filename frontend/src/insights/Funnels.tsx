import { Group, Select } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import { Swatch, type Tone } from "./Chart";
import { percent, share, whole } from "./format";
import classes from "./insights.module.css";
import { Card, Nothing, Waiting } from "./parts";
import { funnelsQuery, type Scope } from "./queries";

type Funnel = Schemas["Funnel"];
type Step = Schemas["FunnelStep"];

const ENDINGS = ["silent", "cancelled", "attempts", "failed"] as const;
const OWN_STEPS = ["_start", "_correcting", "_confirming"] as const;

const stoppedAt = (step: Step) => ENDINGS.reduce((all, ending) => all + step[ending], 0);
const titleOf = ({ flow, node }: Funnel) => `${flow} › ${node}`;

function StepName({ step: { name, label, optional, conditional } }: { step: Step }) {
  const own = OWN_STEPS.find((known) => known === name);
  return (
    <div className={classes.clipped}>
      {own ? t(`insights.funnel.${own}`) : (label ?? name)}{" "}
      {(conditional || optional) && (
        <span className={classes.hint}>
          {t(conditional ? "insights.funnel.conditional" : "insights.funnel.optional")}
        </span>
      )}
    </div>
  );
}

function Bar({ parts, of }: { parts: [Tone, number][]; of: number }) {
  return (
    <td style={{ width: "34%" }}>
      <div className={classes.funnelBar}>
        {parts.map(([tone, count]) => (
          <i key={tone} data-tone={tone} style={{ width: `${(100 * count) / of}%` }} />
        ))}
      </div>
    </td>
  );
}

const Count = ({ count }: { count: number }) => <td className={count ? undefined : classes.hint}>{whole(count)}</td>;

function Steps({ funnel: { begun, completed, steps } }: { funnel: Funnel }) {
  const worst = Math.max(1, ...steps.map(stoppedAt));
  const endings = ENDINGS.filter((ending) => ending !== "failed" || steps.some((step) => step.failed));
  return (
    <table className={classes.table}>
      <thead>
        <tr>
          <th>{t("insights.funnel.step")}</th>
          <td />
          <th>{t("insights.funnel.reached")}</th>
          <th>{t("insights.funnel.asked")}</th>
          <th colSpan={2}>
            <Swatch tone="bad" />
            {t("insights.funnel.stopped")}
          </th>
          {endings.map((ending) => (
            <th key={ending}>{t(`insights.funnel.${ending}`)}</th>
          ))}
          <th>
            <Swatch tone="soft" />
            {t("insights.funnel.in_progress")}
          </th>
        </tr>
      </thead>
      <tbody>
        {steps.map((step) => {
          const stopped = stoppedAt(step);
          const isWorst = stopped === worst || undefined;
          const onward = step.reached - stopped - step.in_progress;
          return (
            <tr key={step.name}>
              <th scope="row">
                <StepName step={step} />
              </th>
              <Bar
                parts={[
                  ["main", onward],
                  ["soft", step.in_progress],
                  ["bad", stopped],
                ]}
                of={begun}
              />
              <Count count={step.reached} />
              <Count count={step.asked} />
              <td data-worst={isWorst} className={classes.stopped}>
                {whole(stopped)}
              </td>
              <td data-worst={isWorst}>{percent(share(stopped, step.asked))}</td>
              {endings.map((ending) => (
                <Count key={ending} count={step[ending]} />
              ))}
              <Count count={step.in_progress} />
            </tr>
          );
        })}
        <tr>
          <th scope="row">{t("insights.funnel.completed")}</th>
          <Bar parts={[["good", completed]]} of={begun} />
          <Count count={completed} />
          <td colSpan={endings.length + 4} />
        </tr>
      </tbody>
    </table>
  );
}

export function Funnels({ scope }: { scope: Scope }) {
  const { data: funnels, error } = useQuery(funnelsQuery(useBot().id, scope));
  const [chosen, choose] = useState<string | null>(null);
  const funnel = funnels?.find((one) => titleOf(one) === chosen) ?? funnels?.[0];
  const choice = funnels && funnel && (
    <Select
      aria-label={t("insights.funnel.form")}
      w={240}
      data={funnels.map(titleOf)}
      value={titleOf(funnel)}
      onChange={choose}
    />
  );
  return (
    <Card title={t("insights.funnel.title")} aside={choice} wide>
      {!funnels && <Waiting error={error} />}
      {funnels && !funnel && <Nothing>{t("insights.funnel.none")}</Nothing>}
      {funnel && (
        <>
          <div className={classes.scroller}>
            <Steps funnel={funnel} />
          </div>
          <Group justify="space-between" gap="xs" fz="xs">
            <div className={classes.hint}>{t("insights.funnel.hint")}</div>
            <FlowLink flow={funnel.flow} node={funnel.node}>
              {t("insights.funnel.open")}
            </FlowLink>
          </Group>
        </>
      )}
    </Card>
  );
}
