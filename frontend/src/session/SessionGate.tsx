import { Modal, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { sessionQuery } from "../api/queries";
import { Pending } from "../ui/Pending";
import { SignInForm } from "./CredentialsForm";
import { SetupPage, SignInPage } from "./WelcomePages";

/** Shows its children to authors. When a login expires they stay mounted, behind a sign-in dialog. */
export function SessionGate({ children }: PropsWithChildren) {
  const { data: session, error, refetch } = useQuery(sessionQuery);
  const [admitted, setAdmitted] = useState(false);
  if (session?.username && !admitted) setAdmitted(true);

  if (!session) return <Pending error={error} onRetry={refetch} />;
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
