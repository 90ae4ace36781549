import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useBot } from "../workspace/context";
import { FlowLink } from "../workspace/FlowLink";
import { whole } from "./format";
import classes from "./insights.module.css";
import { Card, Listing, Nothing, Quote, Ranked, Waiting } from "./parts";
import { rejectionsQuery, type Scope } from "./queries";

export function Rejections({ scope, wide }: { scope: Scope; wide?: boolean }) {
  const { data: rejections, error } = useQuery(rejectionsQuery(useBot().id, scope));
  return (
    <Card title={t("insights.measures.rejections")} wide={wide}>
      {!rejections && <Waiting error={error} />}
      {rejections?.length === 0 && <Nothing>{t("insights.rejections.none")}</Nothing>}
      {!!rejections?.length && (
        <Listing atFirst={5}>
          {rejections.map(({ flow, node, field, by, count, messages }) => (
            <li key={JSON.stringify([flow, node, field, by])}>
              <Ranked count={count} among={rejections}>
                {flow && node ? (
                  <FlowLink flow={flow} node={node}>
                    {[flow, node, field].filter(Boolean).join(" › ")}
                  </FlowLink>
                ) : (
                  field
                )}{" "}
                <span className={classes.hint}>{t(`insights.rejections.${by}`)}</span>
              </Ranked>
              {messages
                .filter(({ text }) => text)
                .map((seen) => (
                  <div key={seen.id} className={classes.detail}>
                    <Quote seen={seen} />
                    {seen.count !== count && <span>{whole(seen.count)}</span>}
                  </div>
                ))}
            </li>
          ))}
        </Listing>
      )}
    </Card>
  );
}
