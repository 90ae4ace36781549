import { Button, Select, Stack, Text } from "@mantine/core";
import { IconTrash, IconUserPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { useBot } from "../workspace/context";
import { AuditLog } from "./AuditLog";
import { ConfirmDialog } from "./dialogs";
import { Invitations, InviteDialog } from "./Invitations";
import { Keys } from "./Keys";
import { Name } from "./Name";
import { Block, Row, Rows } from "./parts";
import { peopleQuery, teamQuery, useChange } from "./queries";
import { BOT_ROLES, useMay, type BotRole } from "./roles";

type Member = Schemas["Member"];

const MEMBER = "/api/editor/bots/{bot}/team/members/{person}";

/** For administrators, who can see all accounts. */
function AddPerson({ members, onAdd }: { members: Member[]; onAdd: (person: number) => void }) {
  const people = useQuery(peopleQuery).data?.people ?? [];
  const others = people.filter(({ id, active }) => active && !members.some((member) => member.id === id));
  if (!others.length) return null;
  return (
    <Select
      searchable
      aria-label={t("team.add")}
      placeholder={t("team.add")}
      data={others.map(({ id, username }) => ({ value: id, label: username }))}
      value={null}
      onChange={(id) => id && onAdd(id)}
    />
  );
}

function Members({ members }: { members: Member[] }) {
  const { id: bot } = useBot();
  const seesEveryone = useMay("administrator");
  const [inviting, setInviting] = useState(false);
  const [leaving, setLeaving] = useState<Member>();
  const give = useChange(({ person, role }: { person: number; role: BotRole }) =>
    unwrap(api.PUT(MEMBER, { params: { path: { bot, person } }, body: { role } })),
  );
  const roleOf = ({ id, username, role }: Member) =>
    role === "administrator" ? (
      t("access.roles.administrator")
    ) : (
      <Select
        w={170}
        aria-label={t("team.roleOf", { name: username })}
        data={BOT_ROLES.map((value) => ({ value, label: t(`access.roles.${value}`) }))}
        value={role}
        onChange={(chosen) => chosen && give.mutate({ person: id, role: chosen })}
      />
    );
  const actions = (
    <>
      {seesEveryone && (
        <AddPerson key={members.length} members={members} onAdd={(person) => give.mutate({ person, role: "viewer" })} />
      )}
      <Button leftSection={<IconUserPlus size={16} />} onClick={() => setInviting(true)}>
        {t("team.invite")}
      </Button>
    </>
  );
  return (
    <Block title={t("team.people")} lead={t("team.membersLead")} action={actions}>
      <ErrorNotice error={give.error} />
      <Rows headings={[t("session.username"), t("team.role"), t("team.may"), ""]}>
        {members.map((member) => (
          <Row
            key={member.id}
            cells={[<Name {...member} />, roleOf(member), <Text c="dimmed">{t(`team.mays.${member.role}`)}</Text>]}
            buttons={
              member.role !== "administrator" && (
                <IconButton
                  icon={IconTrash}
                  label={t("common.remove", { name: member.username })}
                  onClick={() => setLeaving(member)}
                />
              )
            }
          />
        ))}
      </Rows>
      {inviting && <InviteDialog bot={bot} onClose={() => setInviting(false)} />}
      {leaving && (
        <ConfirmDialog
          title={t("common.remove", { name: leaving.username })}
          effect={t("team.removeEffect")}
          action={t("team.remove")}
          act={() => unwrap(api.DELETE(MEMBER, { params: { path: { bot, person: leaving.id } } }))}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </Block>
  );
}

export default function BotTeam() {
  const { id } = useBot();
  const { data, error, refetch } = useQuery(teamQuery(id));
  if (!data) return <Pending error={error} onRetry={refetch} />;
  return (
    <Stack>
      <Members members={data.members} />
      <Invitations bot={id} invitations={data.invitations} />
      <Keys bot={id} />
      <AuditLog bot={id} />
    </Stack>
  );
}
