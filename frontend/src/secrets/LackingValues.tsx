import { Anchor } from "@mantine/core";
import { t } from "i18next";
import { Link } from "wouter";
import { pathOfTab } from "../settings/useTab";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import type { Value } from "./queries";

export function LackingValues({ values, onJump }: { values: Value[]; onJump: () => void }) {
  const { id } = useBot();
  return (
    <Notice tone="error">
      {t("secrets.lacking", { count: values.length, names: values.map((value) => value.name).join(", ") })}{" "}
      <Anchor component={Link} href={pathOfTab(id, "secrets")} onClick={onJump} inherit c="inherit" underline="always">
        {t("secrets.open")}
      </Anchor>
    </Notice>
  );
}
