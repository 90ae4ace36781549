import { Button, Center, EmptyState, Select, Text, Title } from "@mantine/core";
import { useOs } from "@mantine/hooks";
import { IconFlask, IconPlayerPlayFilled } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useImperativeHandle, useState, type Ref } from "react";
import type { Schemas } from "../api/types";
import type { Files } from "../draft/files";
import { same } from "../draft/objects";
import { placeName } from "../scripts/names";
import { saveFirst, useSetups } from "../scripts/queries";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { Pending } from "../ui/Pending";
import { useBot, useDraft } from "../workspace/context";
import { Circumstances } from "./Circumstances";
import { OnceResult } from "./OnceResult";
import { ReplyTrial } from "./ReplyTrial";
import { Obstacles } from "./Report";
import { askedModel, runTrial, STYLES, type Attempt, type Results } from "./running";
import { SampleTable } from "./SampleTable";
import { cellsOf, isBlank, rowsOf, useSamples, withRows, type Setup } from "./samples";
import classes from "./trials.module.css";

export interface TrialHandle {
  run: () => void;
}

interface Props {
  script: string;
  ref: Ref<TrialHandle>;
}

type Tried = Attempt & { files: Files };

const idOf = ({ role }: Setup) => JSON.stringify(role);

function nameOf({ role }: Setup) {
  const place = role.type ? t(`fieldTypes.${role.type}`) : placeName(role);
  return [t(`scripts.kinds.${role.kind}`), place].filter(Boolean).join(" · ");
}

export function TrialPanel({ script, ref }: Props) {
  const { data, error } = useSetups(script);
  const saveError = useDraft((state) => state.saveError);
  if (!data) return <Pending error={error ?? (saveError ? new Error(t("scripts.notSaved")) : null)} />;
  const [first] = data.setups;
  if (first) return <Trial script={script} ref={ref} offer={data} first={first} />;
  const reason = data.kind ? "noForm" : "helper";
  return (
    <Center h="100%" p="lg">
      <EmptyState icon={<IconFlask />} title={t(`trials.${reason}`)} description={t(`trials.${reason}Hint`)} />
    </Center>
  );
}

function Trial({ script, ref, offer, first }: Props & { offer: Schemas["TrialSetups"]; first: Setup }) {
  const { id, draft } = useBot();
  const files = useDraft((state) => state.files);
  const [samples, change] = useSamples(id, script);
  const isMac = useOs() === "macos";
  const setup = offer.setups.find((other) => idOf(other) === samples.role) ?? first;
  const style = STYLES[setup.role.kind];
  const rows = rowsOf(samples, setup);
  const attempt: Attempt = {
    trial: {
      script,
      role: setup.role,
      slots: { ...offer.slots, ...samples.slots },
      message: samples.message ?? offer.message,
      model_reply: samples.modelReply ?? "",
    },
    rows: rows.map((row) => cellsOf(row, setup)).filter((row) => !isBlank(row)),
    sample: samples.reply ?? offer.reply,
  };

  // Kept apart from the mutation, so that it stays in view during the next run.
  const [latest, setLatest] = useState<Tried & { results: Results }>();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(sent: Tried) {
      await saveFirst(draft);
      return runTrial(id, sent);
    },
    onSuccess: (results, sent) => setLatest({ ...sent, results }),
  });
  function run() {
    if (!isPending) mutate({ ...attempt, files });
  }
  useImperativeHandle(ref, () => ({ run }));

  const tried = same(latest?.trial.role, setup.role) ? latest : undefined;
  const results = tried?.results ?? {};
  const isCurrent = tried?.files === files && same(tried.trial, attempt.trial) && tried.sample === attempt.sample;
  const stopped = results.rows?.stopped ?? results.reply?.chunks?.stopped;
  const circumstances = (
    <Circumstances
      trial={attempt.trial}
      read={Object.keys(offer.slots)}
      unfolded={style === "once"}
      needsReply={askedModel(results)}
      samples={samples}
      onChange={change}
    />
  );
  return (
    <Pane label={t("trials.title")}>
      <PaneHeader>
        {offer.setups.length > 1 ? (
          <Select
            flex="0 1 340px"
            aria-label={t("trials.role")}
            data={offer.setups.map((other) => ({ value: idOf(other), label: nameOf(other) }))}
            value={idOf(setup)}
            onChange={(role) => change({ role: role ?? undefined })}
          />
        ) : (
          <Title order={2} size="h3" fw={500} lineClamp={1}>
            {style === "rows" ? nameOf(setup) : t(`scripts.kinds.${setup.role.kind}`)}
          </Title>
        )}
        <Text role="status" className={classes.status}>
          {tried && !isPending && t(isCurrent && same(tried.rows, attempt.rows) ? "trials.done" : "trials.outdated")}
        </Text>
        <Button
          flex="none"
          leftSection={<IconPlayerPlayFilled size={13} />}
          rightSection={<kbd aria-hidden>{isMac ? "⌘↵" : t("trials.shortcut")}</kbd>}
          className={classes.run}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          loading={isPending}
          onClick={run}
        >
          {t("trials.run")}
        </Button>
      </PaneHeader>
      <PaneBody>
        <div className={classes.body} data-outdated={!isCurrent || undefined}>
          <ErrorNotice error={error} />
          <Obstacles problems={results.problems ?? []} />
          {stopped && <Notice>{t(`trials.stopped.${stopped}`)}</Notice>}
          {style === "rows" && (
            <SampleTable
              setup={setup}
              rows={rows}
              maxRows={offer.max_rows}
              tried={tried?.rows ?? []}
              results={results.rows?.rows ?? []}
              onChange={(edited) => change(withRows(samples, setup, edited))}
            />
          )}
          {style === "reply" && (
            <ReplyTrial
              kind={setup.role.kind}
              sample={attempt.sample}
              tried={tried?.sample ?? ""}
              result={results.reply}
              onChange={(reply) => change({ reply })}
            />
          )}
          {style === "once" ? (
            <div className={classes.columns}>
              {circumstances}
              <OnceResult kind={setup.role.kind} result={results.once} />
            </div>
          ) : (
            circumstances
          )}
        </div>
      </PaneBody>
    </Pane>
  );
}
