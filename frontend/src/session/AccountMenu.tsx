import { Avatar, Menu, UnstyledButton, useMantineColorScheme } from "@mantine/core";
import { IconBook, IconLock, IconLogout, IconPlug, IconShieldCog, IconUsers } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { api, recheckSession, unwrap } from "../api/client";
import { sessionQuery } from "../api/queries";
import { paths } from "../app/paths";
import { language, LANGUAGE_NAMES, LANGUAGES, switchLanguage, type Language } from "../i18n/language";
import { ToModelPage } from "../model/ConnectLink";
import { useMay } from "../team/roles";

const SCHEMES = ["auto", "light", "dark"] as const;

function Preferences() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <>
      <Menu.Label>{t("settings.language")}</Menu.Label>
      <Menu.RadioGroup value={language} onChange={(code) => switchLanguage(code as Language)}>
        {LANGUAGES.map((code) => (
          <Menu.RadioItem key={code} value={code} lang={code}>
            {LANGUAGE_NAMES[code]}
          </Menu.RadioItem>
        ))}
      </Menu.RadioGroup>
      <Menu.Label>{t("session.appearance")}</Menu.Label>
      <Menu.RadioGroup value={colorScheme} onChange={(scheme) => setColorScheme(scheme as typeof colorScheme)}>
        {SCHEMES.map((scheme) => (
          <Menu.RadioItem key={scheme} value={scheme}>
            {t(`session.schemes.${scheme}`)}
          </Menu.RadioItem>
        ))}
      </Menu.RadioGroup>
    </>
  );
}

export function AccountMenu() {
  const username = useQuery(sessionQuery).data?.username ?? "";
  const isAdministrator = useMay("administrator");
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/editor/session")),
    // Loading the page anew drops every draft from memory. Unsaved edits wait in the journal for their author.
    onSuccess: () => location.assign(paths.home),
    // An author who heeds the warning about a failed save and stays is signed out all the same.
    onSettled: recheckSession,
  });
  return (
    <Menu position="bottom-end" width={200}>
      <Menu.Target>
        <UnstyledButton aria-label={t("session.account")} ml={4}>
          <Avatar size={28} color="iris">
            {username.slice(0, 1).toUpperCase()}
          </Avatar>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{username}</Menu.Label>
        <ToModelPage>
          <Menu.Item component="a" leftSection={<IconPlug size={16} />}>
            {t("model.connect")}
          </Menu.Item>
        </ToModelPage>
        {isAdministrator && (
          <>
            <Menu.Item component={Link} href={paths.administration} leftSection={<IconUsers size={16} />}>
              {t("access.administration")}
            </Menu.Item>
            <Menu.Item component="a" href="/admin/" target="_blank" leftSection={<IconShieldCog size={16} />}>
              {t("session.admin")}
            </Menu.Item>
          </>
        )}
        <Menu.Item component={Link} href={paths.password} leftSection={<IconLock size={16} />}>
          {t("access.changePassword")}
        </Menu.Item>
        <Menu.Item component="a" href="/api/v1/docs" target="_blank" leftSection={<IconBook size={16} />}>
          {t("session.apiDocs")}
        </Menu.Item>
        <Menu.Divider />
        <Preferences />
        <Menu.Divider />
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.mutate()}>
          {t("session.signOut")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
