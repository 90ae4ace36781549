import { Radio, Stack, Text, TextInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBotName } from "../bots/useBotName";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice } from "../ui/Notice";
import { formatTime } from "../ui/time";
import { MakeDialog } from "./dialogs";
import { Block, Row, Rows } from "./parts";
import { useChange } from "./queries";
import { BOT_ROLES, type BotRole } from "./roles";

/** Whatever is asked without a `bot` is about the whole server. */
interface Scope {
  bot?: string;
}

export const urlOf = ({ path }: Schemas["NewLink"]) => location.origin + path;

function RoleChoice({ value, onChange }: { value: BotRole; onChange: (role: BotRole) => void }) {
  return (
    <Radio.Group size="xs" label={t("team.role")} value={value} onChange={onChange}>
      <Stack gap="xs" mt={4}>
        {BOT_ROLES.map((role) => (
          <Radio key={role} value={role} label={t(`access.roles.${role}`)} description={t(`team.mays.${role}`)} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

export function InviteDialog({ bot, onClose }: Scope & { onClose: () => void }) {
  const [note, setNote] = useState("");
  const [role, setRole] = useState<BotRole>("viewer");
  const make = () =>
    unwrap(
      bot
        ? api.POST("/api/editor/bots/{bot}/team/invitations", { ...forBot(bot), body: { role, note } })
        : api.POST("/api/editor/invitations", { body: { note } }),
    ).then(urlOf);
  return (
    <MakeDialog
      title={t(bot ? "team.invite" : "team.inviteAdministrator")}
      label={t("team.link")}
      advice={t("team.linkAdvice", { count: 7 })}
      make={make}
      onClose={onClose}
    >
      <TextInput
        label={t("team.for")}
        description={t("team.forHint")}
        maxLength={80}
        data-autofocus
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      {bot ? <RoleChoice value={role} onChange={setRole} /> : <Text c="dimmed">{t("team.mays.administrator")}</Text>}
    </MakeDialog>
  );
}

export function Invitations({ bot, invitations }: Scope & { invitations: Schemas["OpenInvitation"][] }) {
  const revoke = useChange((invitation: number) =>
    unwrap(
      bot
        ? api.DELETE("/api/editor/bots/{bot}/team/invitations/{invitation}", { params: { path: { bot, invitation } } })
        : api.DELETE("/api/editor/invitations/{invitation}", { params: { path: { invitation } } }),
    ),
  );
  const botName = useBotName();
  if (!invitations.length) return null;
  return (
    <Block title={t("team.links")} lead={t("team.linksLead")}>
      <ErrorNotice error={revoke.error} />
      <Rows headings={[t("team.for"), t("team.role"), t("team.by"), t("team.expires"), ""]}>
        {invitations.map(({ id, role, note, account, inviter, expires_at, bot: into }) => (
          <Row
            key={id}
            cells={[
              account ?? (note || "–"),
              role
                ? [t(`access.roles.${role}`), ...(into && !bot ? [botName(into)] : [])].join(" · ")
                : t("team.reset"),
              inviter,
              <time>{formatTime(expires_at)}</time>,
            ]}
            buttons={<IconButton icon={IconX} label={t("team.withdraw")} onClick={() => revoke.mutate(id)} />}
          />
        ))}
      </Rows>
    </Block>
  );
}
