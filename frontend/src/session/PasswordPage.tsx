import { Button, PasswordInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { HomeBar } from "../bots/HomeBar";
import { useSession } from "../team/roles";
import { Form } from "../ui/Form";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Page, Sheet, Shell } from "../ui/Page";

const EMPTY = { old: "", new: "" };

export default function PasswordPage() {
  const username = useSession()?.username ?? "";
  const [body, setBody] = useState(EMPTY);
  const change = useMutation({
    mutationFn: () => unwrap(api.PUT("/api/editor/password", { body })),
    onSuccess: () => setBody(EMPTY),
  });
  const input = (key: keyof typeof body, autoComplete: string) => (
    <PasswordInput
      size="sm"
      label={t(`team.password.${key}`)}
      autoComplete={autoComplete}
      required
      withAsterisk={false}
      value={body[key]}
      onChange={(event) => setBody({ ...body, [key]: event.target.value })}
    />
  );
  return (
    <Shell bar={<HomeBar />}>
      <Page title={t("access.changePassword")} lead={t("team.password.lead")} width={400}>
        <Form onSubmit={() => change.mutate()}>
          <Sheet>
            {/* It tells a password manager whose password this is. */}
            <input hidden readOnly autoComplete="username" value={username} />
            {input("old", "current-password")}
            {input("new", "new-password")}
            <ErrorNotice error={change.error} />
            {change.isSuccess && <Notice tone="success">{t("team.password.done")}</Notice>}
            <Button type="submit" size="sm" loading={change.isPending}>
              {t("common.save")}
            </Button>
          </Sheet>
        </Form>
      </Page>
    </Shell>
  );
}
