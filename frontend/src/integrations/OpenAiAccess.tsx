import { Text } from "@mantine/core";
import { t } from "i18next";
import { CopyBlock } from "../ui/CopyBlock";
import { Sheet, SheetHeading } from "../ui/Page";
import { useBot } from "../workspace/context";
import classes from "./integrations.module.css";

const example = (baseUrl: string, bot: string) => `import os
from openai import OpenAI

client = OpenAI(base_url="${baseUrl}", api_key=os.environ["TALKLOOM_KEY"])
answer = client.chat.completions.create(
    model="${bot}", user="ada", messages=[{"role": "user", "content": "Hello"}]
)
print(answer.choices[0].message.content)`;

function Value({ label, children }: { label: string; children: string }) {
  return (
    <div>
      <Text fw={500} mb={4}>
        {label}
      </Text>
      <CopyBlock label={label}>{children}</CopyBlock>
    </div>
  );
}

export function OpenAiAccess() {
  const { id } = useBot();
  const baseUrl = `${location.origin}/api/v1`;
  return (
    <Sheet>
      <SheetHeading title={t("integrations.openai.title")} lead={t("integrations.openai.lead")} />
      <div className={classes.pair}>
        <Value label={t("integrations.openai.baseUrl")}>{baseUrl}</Value>
        <Value label={t("integrations.openai.model")}>{id}</Value>
      </div>
      <details className={classes.example}>
        <summary>{t("integrations.openai.example")}</summary>
        <CopyBlock label={t("integrations.openai.example")}>{example(baseUrl, id)}</CopyBlock>
      </details>
    </Sheet>
  );
}
