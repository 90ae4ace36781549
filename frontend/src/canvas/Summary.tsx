import { t } from "i18next";
import type { ReactNode } from "react";
import type { FlowNode, ResponseNode, Schemas } from "../api/types";
import { MAX_LISTED_FIELDS } from "../draft/layout";
import { responseNamed, usualVariation } from "../draft/responses";
import { useDraft } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import classes from "./Cards.module.css";

function Message({ text, buttons = [] }: Pick<Schemas["Variation"], "text" | "buttons">) {
  return (
    <>
      <p className={classes.text}>{text || <i>{t("canvas.nothingYet")}</i>}</p>
      {buttons.length > 0 && (
        <div className={classes.buttons}>
          {buttons.map((button, index) => (
            <span key={index}>{button.title || "…"}</span>
          ))}
        </div>
      )}
    </>
  );
}

function NamedMessage({ node }: { node: ResponseNode }) {
  const usual = useDraft((state) => usualVariation(responseNamed(state.files.settings, node.response)));
  const text = usual?.text || usual?.image || usual?.attachment || usual?.data || node.response;
  return <Message text={text} buttons={[...(usual?.buttons ?? []), ...(node.buttons ?? [])]} />;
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
      return node.response ? (
        <NamedMessage node={node} />
      ) : (
        <Message text={node.prompt ?? node.text} buttons={node.buttons} />
      );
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
    case "server_action":
      return line(<code>{node.action || "…"}</code>);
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
