import { t } from "i18next";
import type { ReactNode } from "react";
import type { FlowNode, ResponseNode } from "../api/types";
import { MAX_LISTED_FIELDS } from "../draft/layout";
import { FlowLink } from "../workspace/FlowLink";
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

function Pairs({ pairs }: { pairs: [name: string, detail: string][] }) {
  const listed = pairs.length > MAX_LISTED_FIELDS + 1 ? pairs.slice(0, MAX_LISTED_FIELDS) : pairs;
  return (
    <ul className={classes.fields}>
      {listed.map(([name, detail], index) => (
        <li key={index}>
          <span>{name || "…"}</span>
          <small>{detail}</small>
        </li>
      ))}
      {listed !== pairs && (
        <li>
          <small>{t("canvas.moreFields", { count: pairs.length - listed.length })}</small>
        </li>
      )}
    </ul>
  );
}

const line = (content: ReactNode) => <p className={classes.line}>{content}</p>;

/** What a node says, asks or runs, in a few lines. */
export function Summary({ node }: { node: FlowNode }) {
  switch (node.type) {
    case "response":
      return <ResponseSummary node={node} />;
    case "knowledge":
      return line(node.folder ? <code>{node.folder}</code> : t("knowledge.node.fromAll"));
    case "form":
      return <Pairs pairs={(node.fields ?? []).map(({ name, type = "text" }) => [name, t(`fieldTypes.${type}`)])} />;
    case "set":
      return <Pairs pairs={(node.slots ?? []).map(({ name, value }) => [name, value || t("canvas.cleared")])} />;
    case "condition":
      return null;
    case "wait":
      return node.text ? <p className={classes.text}>{node.text}</p> : null;
    case "handover":
      return line(node.text || t("handover.node.pauses"));
    case "action":
      return line(<code>{node.script}</code>);
    case "http":
      return line(<code>{`${node.method ?? "GET"} ${node.url.replace(/^https?:\/\//, "") || "…"}`}</code>);
    case "call":
    case "jump":
      return line(
        node.flow ? (
          <FlowLink flow={node.flow} tabIndex={-1}>
            {node.flow}
          </FlowLink>
        ) : (
          <i>{t("control.chooseFlow")}</i>
        ),
      );
    case "reask":
      return line(t("canvas.backTo", { form: node.form || "…", field: node.field || "…" }));
    case "builtin":
      return line(node.do === "listen" ? t("canvas.listens") : t(`builtins.${node.do}`));
  }
}
