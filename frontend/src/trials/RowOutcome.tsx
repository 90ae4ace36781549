import {
  IconAlertTriangle,
  IconArrowForward,
  IconArrowsExchange,
  IconCircleCheck,
  IconCircleDashed,
  IconCircleX,
} from "@tabler/icons-react";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { Effects, FailureText, Value, Values } from "./Report";
import classes from "./table.module.css";

const ICONS = {
  accepted: IconCircleCheck,
  changed: IconArrowsExchange,
  rejected: IconCircleX,
  declined: IconArrowForward,
  incomplete: IconCircleDashed,
  crashed: IconAlertTriangle,
};

export function RowOutcome({ result, ofForm }: { result: Schemas["RowResult"]; ofForm: boolean }) {
  const { outcome, reached, given, changes, message, fields, report } = result;
  const Glyph = ICONS[outcome];
  const read = Object.entries(given).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return (
    <div className={classes.verdict} data-outcome={outcome}>
      <p>
        <b title={read.join("\n")}>
          <Glyph size={14} />
          {t(outcome === "rejected" && !reached ? "trials.outcomes.misfit" : `trials.outcomes.${outcome}`)}
        </b>
        {outcome === "accepted" && !ofForm && <Value of={Object.values(given)[0]} />}
        {outcome === "changed" && (ofForm ? <Values of={changes} /> : <Value of={Object.values(changes)[0]} />)}
        {ofForm && fields.length > 0 && <code>{fields.join(", ")}</code>}
        {message && <span>{message}</span>}
        {report.failure && <FailureText failure={report.failure} />}
      </p>
      <Effects report={report} />
    </div>
  );
}
