import { Stack } from "@mantine/core";
import { t } from "i18next";
import { useMay } from "../team/roles";
import { Notice } from "../ui/Notice";
import { OpenAiAccess } from "./OpenAiAccess";
import { Webhooks } from "./Webhooks";

export default function Integrations() {
  const mayPublish = useMay("publisher");
  return (
    <Stack>
      <OpenAiAccess />
      {mayPublish ? <Webhooks /> : <Notice>{t("integrations.forPublishers")}</Notice>}
    </Stack>
  );
}
