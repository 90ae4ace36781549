import { Text } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import type { ScriptKind } from "../draft/scripts";
import { Outcome } from "./Outcome";
import { Effects, FailureNotice, hasEffects, Value, Values } from "./Report";
import classes from "./trials.module.css";

function Returned({ kind, result: { returned, declined } }: { kind: ScriptKind; result: Schemas["OnceResult"] }) {
  if (declined) return <Text size="xs">{t("trials.outcomes.declined")}</Text>;
  if (kind === "action") return null;
  return (
    <dl className={classes.effects}>
      <div>
        <dt>{t("trials.returns")}</dt>
        <dd>
          {kind === "choices" && Object.keys(returned as object).length ? (
            <Values of={returned as Record<string, unknown>} />
          ) : returned === null ? (
            t("trials.noValue")
          ) : (
            <Value of={kind === "choices" ? [] : returned} />
          )}
        </dd>
      </div>
    </dl>
  );
}

export function OnceResult({ kind, result }: { kind: ScriptKind; result: Schemas["OnceResult"] | undefined }) {
  return (
    <Outcome title={t("trials.result")} waiting={!result && t("trials.hints.once")}>
      {result && (
        <>
          {!result.report.failure && <Returned kind={kind} result={result} />}
          <Effects report={result.report} />
          <FailureNotice failure={result.report.failure} />
          {kind === "action" && !result.report.failure && !hasEffects(result.report) && t("trials.noEffect")}
        </>
      )}
    </Outcome>
  );
}
