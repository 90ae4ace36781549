import { Anchor, Button } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { CredentialsForm, SignInForm } from "./CredentialsForm";
import { Welcome } from "./WelcomePages";

interface Props {
  /** Who is signed in. */
  username: string | null;
}

function Offer({ token, invitation, username }: Props & { token: string; invitation: Schemas["InvitationPreview"] }) {
  const { role, bot, bot_name, account, inviter } = invitation;
  const [hasAccount, setHasAccount] = useState(!!username);
  async function join(credentials?: Schemas["Credentials"]) {
    await unwrap(api.POST("/api/editor/join", { body: { token, credentials } }));
    // Anew, since it may be another account now. The link leaves the browser's history.
    location.replace(role === "agent" ? paths.inbox() : bot ? paths.bot(bot) : paths.home);
    await new Promise(() => undefined);
  }
  const accept = useMutation({ mutationFn: () => join() });

  if (!role) {
    return (
      <Welcome title={t("team.join.resetTitle")} lead={t("team.join.resetLead")}>
        <CredentialsForm action={t("common.save")} passwordKind="new-password" account={account} submit={join} />
      </Welcome>
    );
  }
  const offer = bot
    ? t("team.join.toBot", { inviter, bot: bot_name || bot, role: t(`access.roles.${role}`) })
    : t("team.join.toServer");
  return (
    <Welcome title={t("team.join.title")} lead={offer}>
      {!hasAccount && <CredentialsForm action={t("session.createAccount")} passwordKind="new-password" submit={join} />}
      {hasAccount && !username && <SignInForm />}
      {hasAccount && username && (
        <Button size="sm" loading={accept.isPending} onClick={() => accept.mutate()}>
          {t("team.join.acceptAs", { name: username })}
        </Button>
      )}
      <ErrorNotice error={accept.error} />
      <Anchor component="button" size="xs" onClick={() => setHasAccount(!hasAccount)}>
        {t(hasAccount ? "team.join.makeAccount" : "team.join.haveAccount")}
      </Anchor>
    </Welcome>
  );
}

export default function JoinPage({ username }: Props) {
  const token = useHash({ getInitialValueInEffect: false })[0].slice(1);
  const { data, error } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => unwrap(api.POST("/api/editor/join/preview", { body: { token } })),
  });
  if (data) return <Offer key={token} token={token} invitation={data} username={username} />;
  if (!error) return <Pending />;
  return (
    <Welcome title={t("team.join.failed")} lead={error.message}>
      <Button size="sm" variant="default" component="a" href={paths.home}>
        {t(username ? "bots.all" : "session.signIn")}
      </Button>
    </Welcome>
  );
}
