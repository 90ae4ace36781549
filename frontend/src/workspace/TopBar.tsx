import { Badge, Box, Button, Menu, Tooltip } from "@mantine/core";
import { IconCheck, IconChevronDown, IconEye, IconLayoutGrid } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { botsQuery } from "../api/queries";
import { paths } from "../app/paths";
import { DeployButton } from "../deploy/DeployButton";
import { InboxLink } from "../inbox/InboxLink";
import { CommandPalette } from "../palette/CommandPalette";
import { AccountMenu } from "../session/AccountMenu";
import { useMay } from "../team/roles";
import { Logo } from "../ui/Logo";
import { useBot, useDraft } from "./context";
import { ProblemsButton } from "./Problems";
import { SaveControls } from "./SaveControls";
import { UndoControls } from "./UndoControls";
import classes from "./workspace.module.css";

function BotSwitcher() {
  const { id } = useBot();
  const name = useDraft((state) => state.files.settings.name);
  const { data: bots } = useQuery(botsQuery);
  return (
    <Menu width={240}>
      <Menu.Target>
        <Button
          className={classes.switcher}
          variant="subtle"
          color="gray"
          c="inherit"
          fz="sm"
          px="xs"
          maw={240}
          miw={72}
          rightSection={<IconChevronDown size={14} />}
        >
          <span className={classes.botName}>{name || id}</span>
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
        {bots?.map((bot) => (
          <Menu.Item
            key={bot.id}
            component={Link}
            href={paths.bot(bot.id)}
            rightSection={bot.id === id && <IconCheck size={14} />}
          >
            {bot.name || bot.id}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item component={Link} href={paths.home} leftSection={<IconLayoutGrid size={16} />}>
          {t("bots.all")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function Sections() {
  const { id } = useBot();
  const [location] = useLocation();
  const conversations = useMay("agent") ? (["conversations"] as const) : [];
  const others = (["tests", "versions", ...conversations, "insights", "settings"] as const).map((name) => ({
    name,
    href: paths[name](id),
    current: encodeURI(location).startsWith(paths[name](id)),
  }));
  const inContent = !others.some((section) => section.current);
  // Content leads back to the flow or script that was open last.
  const [lastContent, setLastContent] = useState(inContent ? location : paths.bot(id));
  if (inContent && lastContent !== location) setLastContent(location);
  return (
    <nav className={classes.sections} aria-label={t("workspace.sections")}>
      {[{ name: "content" as const, href: lastContent, current: inContent }, ...others].map(
        ({ name, href, current }) => (
          <Link key={name} href={href} aria-current={current ? "page" : undefined}>
            {t(`workspace.${name}`)}
          </Link>
        ),
      )}
    </nav>
  );
}

function ReadOnly() {
  return (
    <Tooltip label={t("access.readOnlyHint")} events={{ hover: true, focus: true, touch: true }}>
      <Badge color="gray" size="lg" fz="xs" tabIndex={0} leftSection={<IconEye size={14} />}>
        {t("access.readOnly")}
      </Badge>
    </Tooltip>
  );
}

export function TopBar() {
  const mayEdit = useMay("author");
  return (
    <>
      <Link href={paths.home} aria-label={t("bots.all")}>
        <Logo />
      </Link>
      <BotSwitcher />
      <Sections />
      <Box flex={1} />
      <CommandPalette />
      <ProblemsButton />
      {mayEdit ? (
        <>
          <UndoControls />
          <SaveControls />
          <DeployButton />
        </>
      ) : (
        <ReadOnly />
      )}
      <InboxLink />
      <AccountMenu />
    </>
  );
}
