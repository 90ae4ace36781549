import { ActionIcon, Anchor, Button, Group, Menu, Stack, Text } from "@mantine/core";
import { IconDots, IconUserPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBotName } from "../bots/useBotName";
import { pathOfTab } from "../settings/useTab";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { ConfirmDialog, MakeDialog } from "./dialogs";
import { Invitations, InviteDialog, urlOf } from "./Invitations";
import { Name } from "./Name";
import { Block, Row, Rows } from "./parts";
import { peopleQuery, useChange } from "./queries";

type Person = Schemas["Person"];

const about = ({ id }: Person) => ({ params: { path: { person: id } } });

function Roles({ administrator, roles }: Person) {
  const botName = useBotName();
  if (administrator) return t("access.roles.administrator");
  if (!Object.keys(roles).length) return "–";
  return (
    <Group gap="0 16px">
      {Object.entries(roles).map(([bot, role]) => (
        <Anchor key={bot} component={Link} href={pathOfTab(bot, "team")}>
          {t(`access.roles.${role}`)} · {botName(bot)}
        </Anchor>
      ))}
    </Group>
  );
}

export function People() {
  const { data, error, refetch } = useQuery(peopleQuery);
  const [inviting, setInviting] = useState(false);
  const [resetting, setResetting] = useState<Person>();
  const [deleting, setDeleting] = useState<Person>();
  const change = useChange(([person, body]: [Person, Schemas["AccountChange"]]) =>
    unwrap(api.PATCH("/api/editor/people/{person}", { ...about(person), body })),
  );
  if (!data) return <Pending error={error} onRetry={refetch} />;

  const menuOf = (person: Person) => (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon c="dimmed" aria-label={`${t("team.actions")}: ${person.username}`}>
          <IconDots size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => change.mutate([person, { administrator: !person.administrator }])}>
          {t(person.administrator ? "team.demote" : "team.promote")}
        </Menu.Item>
        <Menu.Item disabled={!person.active} onClick={() => setResetting(person)}>
          {t("team.reset")}
        </Menu.Item>
        <Menu.Item onClick={() => change.mutate([person, { active: !person.active }])}>
          {t(person.active ? "team.deactivate" : "team.activate")}
        </Menu.Item>
        <Menu.Item onClick={() => setDeleting(person)}>{t("team.delete")}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
  const invite = (
    <Button variant="default" leftSection={<IconUserPlus size={16} />} onClick={() => setInviting(true)}>
      {t("team.inviteAdministrator")}
    </Button>
  );
  return (
    <Stack>
      <Block title={t("team.people")} lead={t("team.peopleLead")} action={invite}>
        <ErrorNotice error={change.error} />
        <Rows headings={[t("session.username"), t("team.role"), t("team.lastLogin"), ""]}>
          {data.people.map((person) => (
            <Row
              key={person.id}
              cells={[
                <Name {...person} />,
                <Roles {...person} />,
                person.last_login ? <time>{formatTime(person.last_login)}</time> : t("team.never"),
              ]}
              buttons={menuOf(person)}
            />
          ))}
        </Rows>
      </Block>
      <Invitations invitations={data.invitations} />
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
      {resetting && (
        <MakeDialog
          title={t("team.reset")}
          label={t("team.link")}
          advice={t("team.linkAdvice", { count: 1 })}
          make={() => unwrap(api.POST("/api/editor/people/{person}/reset-link", about(resetting))).then(urlOf)}
          onClose={() => setResetting(undefined)}
        >
          <Text>{t("team.resetEffect", { name: resetting.username })}</Text>
        </MakeDialog>
      )}
      {deleting && (
        <ConfirmDialog
          title={t("common.deleteNamed", { name: deleting.username })}
          effect={t("team.deleteEffect")}
          action={t("team.delete")}
          act={() => unwrap(api.DELETE("/api/editor/people/{person}", about(deleting)))}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Stack>
  );
}
