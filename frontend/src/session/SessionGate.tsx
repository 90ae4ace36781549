import { Modal, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { sessionQuery } from "../api/queries";
import { paths } from "../app/paths";
import { lazyPage } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import { SignInForm } from "./CredentialsForm";
import { SetupPage, SignInPage } from "./WelcomePages";

const JoinPage = lazyPage(() => import("./JoinPage"));

/** Shows its children to those who are signed in. When a login expires they stay mounted, behind a sign-in dialog. */
export function SessionGate({ children }: PropsWithChildren) {
  const { data: session, error, refetch } = useQuery({ ...sessionQuery, refetchOnMount: false });
  const [admitted, setAdmitted] = useState(false);
  if (session?.username && !admitted) setAdmitted(true);

  if (!session) return <Pending error={error} onRetry={refetch} />;
  if (location.pathname === paths.join) {
    return <JoinPage username={session.username} />;
  }
  if (!admitted) return session.needs_setup ? <SetupPage /> : <SignInPage />;
  return (
    <>
      {children}
      <Modal
        opened={!session.username}
        onClose={() => undefined}
        withCloseButton={false}
        title={t("session.expired")}
        size="sm"
        zIndex={400}
      >
        <Text c="dimmed" mb="md">
          {t("session.expiredLead")}
        </Text>
        <SignInForm />
      </Modal>
    </>
  );
}
