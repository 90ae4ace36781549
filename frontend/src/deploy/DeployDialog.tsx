import { Box, Button, Group, Modal, Stack, Text, Textarea, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState, type PropsWithChildren } from "react";
import { api, forBot, unwrap } from "../api/client";
import { useKnowledgeProblems } from "../knowledge/queries";
import { ReplayBeforeDeploy } from "../replay/ReplayBeforeDeploy";
import { LackingValues } from "../secrets/LackingValues";
import { useLackingValues } from "../secrets/queries";
import { useMay } from "../team/roles";
import { StateIcon } from "../tests/StateIcon";
import { TestsBeforeDeploy } from "../tests/TestsBeforeDeploy";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { ChangeList } from "../versions/ChangeList";
import { refreshVersions, undeployedQuery } from "../versions/queries";
import { useBot, useProblems } from "../workspace/context";
import { ProblemList } from "../workspace/Problems";
import { ApiAccess } from "./ApiAccess";
import { useWarnings } from "./useWarnings";

interface Props {
  note: string;
  onNote: (note: string) => void;
  onClose: () => void;
}

const LONGEST_NOTE = 2000;

function Part({ title, children }: PropsWithChildren<{ title: string }>) {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Title order={3}>{title}</Title>
      {children}
    </Stack>
  );
}

/** Opens on a draft that has just been saved, and deploys exactly the draft that it shows. */
export default function DeployDialog({ note, onNote, onClose }: Props) {
  const { id } = useBot();
  const problems = [...useProblems(), ...useKnowledgeProblems()];
  const warnings = useWarnings();
  const mayDeploy = useMay("publisher");
  const lacking = useLackingValues();
  const hasWarnings = warnings.length + lacking.length > 0;
  const { data: undeployed, error, refetch } = useQuery({ ...undeployedQuery(id), refetchOnWindowFocus: false });
  const [testsPass, setTestsPass] = useState<boolean>();
  const deploy = useMutation({
    mutationFn: (digest: string) =>
      unwrap(api.POST("/api/editor/bots/{bot}/deployments", { ...forBot(id), body: { note: note.trim(), digest } })),
    onSuccess: () => onNote(""),
    onSettled: () => void refreshVersions(id),
  });

  if (deploy.data) {
    return (
      <Modal opened onClose={onClose} title={t("deploy.done", { number: deploy.data.number })} size={780}>
        <Stack>
          <Text c="dimmed">{t("deploy.doneHint")}</Text>
          <ApiAccess>
            <Button onClick={onClose}>{t("common.done")}</Button>
          </ApiAccess>
        </Stack>
      </Modal>
    );
  }
  const number = undeployed?.live_deployment;
  return (
    <Modal opened onClose={onClose} title={t(mayDeploy ? "deploy.title" : "access.review")} size={920}>
      <Stack>
        <Part title={number ? t("deploy.changed", { number }) : t("deploy.changes")}>
          {undeployed ? (
            <ChangeList
              changes={undeployed.changes}
              titles={[number ? t("versions.liveSide", { number }) : "–", t("versions.draft")]}
              empty={t("deploy.unchanged")}
              maxHeight="30vh"
            />
          ) : (
            <Pending error={error} onRetry={refetch} />
          )}
        </Part>
        <Part title={t("problems.title")}>
          {problems.length ? (
            <Stack gap={4}>
              <Notice tone="error">{t("deploy.blocked", { count: problems.length })}</Notice>
              <ProblemList problems={problems} onJump={onClose} />
            </Stack>
          ) : hasWarnings ? (
            <Stack gap={4}>
              {lacking.length > 0 && <LackingValues values={lacking} onJump={onClose} />}
              {warnings.length > 0 && <ProblemList problems={warnings} onJump={onClose} />}
            </Stack>
          ) : (
            <Group gap="xs">
              <StateIcon passed />
              <Text>{t("deploy.noProblems")}</Text>
            </Group>
          )}
        </Part>
        {!problems.length && undeployed && (
          <Part title={t("workspace.tests")}>
            <TestsBeforeDeploy key={undeployed.digest} onJump={onClose} onResult={setTestsPass} />
          </Part>
        )}
        {!problems.length && undeployed && !!number && (
          <Part title={t("replay.title")}>
            <ReplayBeforeDeploy digest={undeployed.digest} onJump={onClose} />
          </Part>
        )}
        {!mayDeploy && <Notice>{t("access.reviewHint")}</Notice>}
        {mayDeploy && !problems.length && (
          <Textarea
            label={t("deploy.note")}
            placeholder={t("deploy.noteHint")}
            maxLength={LONGEST_NOTE}
            data-autofocus
            value={note}
            onChange={(event) => onNote(event.target.value)}
          />
        )}
        <ErrorNotice error={deploy.error} />
        {/* Results arrive late and can be long. They must not push the buttons out of sight. */}
        <Box pos="sticky" bottom={0} py="sm" my="calc(-1 * var(--mantine-spacing-sm))" bg="var(--mantine-color-body)">
          <DialogButtons onCancel={onClose}>
            <Button
              disabled={!mayDeploy || problems.length > 0 || !undeployed || testsPass === undefined}
              loading={deploy.isPending}
              onClick={() => undeployed && deploy.mutate(undeployed.digest)}
            >
              {t(testsPass === false || hasWarnings ? "deploy.anyway" : "deploy.deploy")}
            </Button>
          </DialogButtons>
        </Box>
      </Stack>
    </Modal>
  );
}
