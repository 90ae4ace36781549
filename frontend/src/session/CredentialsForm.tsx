import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, queryClient, unwrap } from "../api/client";
import { Form } from "../ui/Form";
import { ErrorNotice } from "../ui/Notice";

interface Props {
  action: string;
  passwordKind: "new-password" | "current-password";
  /** If the name is settled. */
  account?: string | null;
  submit: (credentials: { username: string; password: string }) => Promise<unknown>;
}

export function CredentialsForm({ action, passwordKind, account, submit }: Props) {
  const [username, setUsername] = useState(account ?? "");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: submit, onSuccess: () => queryClient.invalidateQueries() });
  return (
    <Form onSubmit={() => attempt.mutate({ username, password })}>
      <Stack>
        <TextInput
          size="sm"
          label={t("session.username")}
          autoComplete="username"
          readOnly={!!account}
          autoFocus={!account}
          data-autofocus
          required
          withAsterisk={false}
          value={username}
          onChange={(event) => setUsername(event.target.value)}
        />
        <PasswordInput
          size="sm"
          label={t("session.password")}
          autoComplete={passwordKind}
          autoFocus={!!account}
          required
          withAsterisk={false}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
        <ErrorNotice error={attempt.error} />
        <Button type="submit" size="sm" mt="xs" loading={attempt.isPending}>
          {action}
        </Button>
      </Stack>
    </Form>
  );
}

export function SignInForm() {
  return (
    <CredentialsForm
      action={t("session.signIn")}
      passwordKind="current-password"
      submit={(body) => unwrap(api.POST("/api/editor/session", { body }))}
    />
  );
}
