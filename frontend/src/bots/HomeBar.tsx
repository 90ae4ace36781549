import { Anchor, Box, Button, Group } from "@mantine/core";
import { IconPlug, IconPlugConnected } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { AccountMenu } from "../session/AccountMenu";
import { Logo } from "../ui/Logo";

export function HomeBar() {
  const model = useQuery(modelQuery).data?.connected?.model;
  const Plug = model ? IconPlugConnected : IconPlug;
  return (
    <>
      <Anchor component={Link} href={paths.home} c="inherit" fw={600} fz={14} underline="never">
        <Group gap="xs">
          <Logo />
          {t("common.product")}
        </Group>
      </Anchor>
      <Box flex={1} />
      <Button component={Link} href={paths.model} variant="default" leftSection={<Plug size={16} />}>
        {model ? t("model.named", { model }) : t("model.connect")}
      </Button>
      <AccountMenu />
    </>
  );
}
