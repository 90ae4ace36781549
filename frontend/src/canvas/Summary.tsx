import { Handle, Position } from "@xyflow/react";
import { t } from "i18next";
import type { ConditionNode, FlowNode, FormNode, ResponseNode } from "../api/types";
import { MAX_LISTED_FIELDS } from "../draft/layout";
import classes from "./Cards.module.css";

function ResponseSummary({ node }: { node: ResponseNode }) {
  return (
    <>
      <p className={classes.text}>{(node.prompt ?? node.text) || <i>{t("canvas.nothingYet")}</i>}</p>
      {!!node.buttons?.length && (
        <div className={classes.buttons}>
          {node.buttons.map((button, index) => (
            <span key={index}>{button.title || "…"}</span>
          ))}
        </div>
      )}
    </>
  );
}

function FormSummary({ node: { fields = [] } }: { node: FormNode }) {
  const listed = fields.length > MAX_LISTED_FIELDS + 1 ? fields.slice(0, MAX_LISTED_FIELDS) : fields;
  return (
    <ul className={classes.fields}>
      {listed.map((field, index) => (
        <li key={index}>
          <span>{field.name}</span>
          <small>{t(`fieldTypes.${field.type ?? "text"}`)}</small>
        </li>
      ))}
      {listed !== fields && (
        <li>
          <small>{t("canvas.moreFields", { count: fields.length - listed.length })}</small>
        </li>
      )}
    </ul>
  );
}

function ConditionSummary({ node: { branches = [] } }: { node: ConditionNode }) {
  return (
    <>
      {branches.map((branch, index) => (
        <div key={index} className={classes.branch}>
          <code>{branch.when || "…"}</code>
          <Handle type="source" id={String(index)} position={Position.Right} className={classes.outlet} />
        </div>
      ))}
      <div className={classes.branch} data-otherwise>
        {t("canvas.otherwise")}
      </div>
    </>
  );
}

/** What a node says, asks, runs or tests, in a few lines. */
export function Summary({ node }: { node: FlowNode }) {
  switch (node.type) {
    case "response":
      return <ResponseSummary node={node} />;
    case "form":
      return <FormSummary node={node} />;
    case "condition":
      return <ConditionSummary node={node} />;
    case "action":
      return (
        <p className={classes.line}>
          <code>{node.script}</code>
        </p>
      );
  }
}
