import { Anchor, Box, Button, Group } from "@mantine/core";
import { IconPlug, IconPlugConnected, IconUsers } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { InboxLink } from "../inbox/InboxLink";
import { AccountMenu } from "../session/AccountMenu";
import { useMay } from "../team/roles";
import { Logo } from "../ui/Logo";

function ForAdministrators() {
  const model = useQuery(modelQuery).data?.connected?.model;
  const Plug = model ? IconPlugConnected : IconPlug;
  return (
    <>
      <Button component={Link} href={paths.administration} variant="default" leftSection={<IconUsers size={16} />}>
        {t("access.administration")}
      </Button>
      <Button component={Link} href={paths.model} variant="default" visibleFrom="xs" leftSection={<Plug size={16} />}>
        {model ? t("model.named", { model }) : t("model.connect")}
      </Button>
    </>
  );
}

export function HomeBar() {
  const isAdministrator = useMay("administrator");
  return (
    <>
      <Anchor component={Link} href={paths.home} c="inherit" fw={600} fz={14} underline="never">
        <Group gap="xs">
          <Logo />
          {t("common.product")}
        </Group>
      </Anchor>
      <Box flex={1} />
      {isAdministrator && <ForAdministrators />}
      <InboxLink />
      <AccountMenu />
    </>
  );
}
