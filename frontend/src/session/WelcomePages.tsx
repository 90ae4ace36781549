import { Anchor, Center, Stack, Text, Title } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import { api, unwrap } from "../api/client";
import { language, LANGUAGE_NAMES, LANGUAGES, switchLanguage } from "../i18n/language";
import { Logo } from "../ui/Logo";
import { Sheet } from "../ui/Page";
import { Prose } from "../ui/Prose";
import { CredentialsForm, SignInForm } from "./CredentialsForm";

export function Welcome({ title, lead, children }: PropsWithChildren<{ title: string; lead: string }>) {
  return (
    <Center component="main" mih="100%" p="lg" pb={96} bg="var(--sunken)">
      <Stack w={360} gap="lg">
        <Stack align="center" ta="center" gap="xs">
          <Logo size={40} />
          <Title order={1} mt="xs">
            {title}
          </Title>
          <Text c="dimmed">
            <Prose>{lead}</Prose>
          </Text>
        </Stack>
        {children && <Sheet>{children}</Sheet>}
        {LANGUAGES.filter((code) => code !== language).map((code) => (
          <Anchor key={code} component="button" lang={code} size="xs" onClick={() => switchLanguage(code)}>
            {LANGUAGE_NAMES[code]}
          </Anchor>
        ))}
      </Stack>
    </Center>
  );
}

export function SignInPage() {
  return (
    <Welcome title={t("session.signInTitle")} lead={t("session.signInLead")}>
      <SignInForm />
    </Welcome>
  );
}

export function SetupPage() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const token = hash.slice(1);
  if (!token) return <Welcome title={t("session.setupTitle")} lead={t("session.needsLink")} />;
  return (
    <Welcome title={t("session.setupTitle")} lead={t("session.setupLead")}>
      <CredentialsForm
        action={t("session.createAccount")}
        passwordKind="new-password"
        submit={(credentials) => unwrap(api.POST("/api/editor/setup", { body: { token, ...credentials } }))}
      />
    </Welcome>
  );
}
