import { Badge } from "@mantine/core";
import { t } from "i18next";
import { range } from "./format";
import classes from "./insights.module.css";
import { MEASURES, nameOf, type MeasureName } from "./measures";
import { Card } from "./parts";
import type { Overview } from "./queries";

// Mostly rates, since deployments differ in how long they were live.
const COLUMNS: MeasureName[] = [
  "conversations",
  "completion",
  "unclaimed",
  "rejectionRate",
  "failureRate",
  "median",
  "p95",
  "tokensEach",
  "handovers",
];

export function Comparison({ overview }: { overview: Overview }) {
  const used = overview.deployments.filter((row) => row.conversations || row.messages || row.live);
  return (
    <Card title={t("versions.deployments")} wide>
      <div className={classes.scroller}>
        <table className={classes.table}>
          <thead>
            <tr>
              <td />
              {COLUMNS.map((measure) => (
                <th key={measure}>{nameOf(measure)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {used.map((row) => (
              <tr key={row.number}>
                <th scope="row">
                  {t("versions.deployment", { number: row.number })}{" "}
                  {row.live && <Badge color="teal">{t("versions.live")}</Badge>}
                  <div className={`${classes.hint} ${classes.clipped}`} title={row.note}>
                    {[range({ first: row.deployed_on, last: row.deployed_on }), row.note].filter(Boolean).join(" · ")}
                  </div>
                </th>
                {COLUMNS.map((measure) => (
                  <td key={measure}>{MEASURES[measure].format(MEASURES[measure].of(row))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
