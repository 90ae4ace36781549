import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { useMay } from "../team/roles";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import { whole } from "./format";
import classes from "./insights.module.css";
import { Card, Listing, Nothing, Ranked, Waiting } from "./parts";
import { failuresQuery, type Overview, type Scope } from "./queries";

type Failure = Schemas["Failures"];

const nameOf = (cause: Failure["cause"]) => t(`insights.causes.${cause}`);

function Where({ failure: { script, line, flow, node } }: { failure: Failure }) {
  const { id } = useBot();
  if (script)
    return (
      <Anchor component={Link} href={paths.script(id, script, line)} inherit>
        {line ? `${script}:${line}` : script}
      </Anchor>
    );
  return flow && node && <FlowLink flow={flow} node={node}>{`${flow} › ${node}`}</FlowLink>;
}

function Details({ failures }: { failures: Failure[] }) {
  const { id } = useBot();
  return (
    <Listing atFirst={5}>
      {failures.map((failure) => (
        <li key={failure.latest.id}>
          <Ranked count={failure.latest.count} among={failures.map(({ latest }) => latest)} tone="bad">
            <Where failure={failure} />{" "}
            <span className={classes.hint}>{failure.exception ?? nameOf(failure.cause)}</span>
          </Ranked>
          <div className={classes.detail}>
            <code title={failure.latest.text}>{failure.latest.text}</code>
            <span>{formatTime(failure.latest.seen_at)}</span>
            {failure.conversations.map((conversation, index) => (
              <Anchor key={conversation} component={Link} href={paths.conversations(id, conversation)} inherit>
                {t("insights.failures.example", { number: index + 1 })}
              </Anchor>
            ))}
          </div>
        </li>
      ))}
    </Listing>
  );
}

export function Failures({ scope, overview }: { scope: Scope; overview: Overview }) {
  const maySee = useMay("author");
  const { data: failures, error } = useQuery({ ...failuresQuery(useBot().id, scope), enabled: maySee });
  const causes = Object.entries(overview.failures).map(([cause, count]) => ({
    name: nameOf(cause as Failure["cause"]),
    count,
  }));
  const summary = causes.map(({ name, count }) => `${name} ${whole(count)}`).join(" · ");

  function content() {
    if (maySee && !failures) return <Waiting error={error} />;
    if (failures?.length) return <Details failures={failures} />;
    if (!causes.length) return <Nothing>{t("insights.failures.none")}</Nothing>;
    return (
      <Listing>
        {causes.map(({ name, count }) => (
          <li key={name}>
            <Ranked count={count} among={causes} tone="bad">
              {name}
            </Ranked>
          </li>
        ))}
      </Listing>
    );
  }

  return (
    <Card
      title={t("insights.measures.failures")}
      aside={!!failures?.length && <span className={classes.hint}>{summary}</span>}
      wide
    >
      {content()}
    </Card>
  );
}
