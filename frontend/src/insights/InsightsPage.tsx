import { EmptyState } from "@mantine/core";
import { IconChartBar } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useMay } from "../team/roles";
import { Page } from "../ui/Page";
import { useBot } from "../workspace/context";
import { Comparison } from "./Comparison";
import { Failures } from "./Failures";
import { Filters, useScope } from "./Filters";
import { range } from "./format";
import { Funnels } from "./Funnels";
import classes from "./insights.module.css";
import { KeyFigures } from "./KeyFigures";
import { Waiting } from "./parts";
import { overviewQuery, type Overview, type Scope } from "./queries";
import { Rejections } from "./Rejections";
import { Trends } from "./Trends";
import { Unclaimed } from "./Unclaimed";

function Dashboard({ overview, scope }: { overview: Overview; scope: Scope }) {
  const mayRead = useMay("agent");
  if (!overview.total.conversations && !overview.total.messages)
    return (
      <EmptyState my={96} icon={<IconChartBar />} title={t("insights.none")} description={t("insights.noneHint")} />
    );
  return (
    <div className={classes.insights}>
      <KeyFigures overview={overview} />
      <Funnels scope={scope} />
      <Rejections scope={scope} wide={!mayRead || undefined} />
      {mayRead && <Unclaimed scope={scope} />}
      <Failures scope={scope} overview={overview} />
      <Trends overview={overview} />
      <Comparison overview={overview} />
    </div>
  );
}

export default function InsightsPage() {
  const [scope] = useScope();
  const { data: overview, error } = useQuery(overviewQuery(useBot().id, scope));
  return (
    <Page
      title={t("insights.title")}
      lead={overview ? `${range(overview)} · ${overview.timezone}` : "\u00a0"}
      action={<Filters overview={overview} />}
      width={1160}
    >
      {overview ? <Dashboard overview={overview} scope={scope} /> : <Waiting error={error} />}
    </Page>
  );
}
