import { Button, Stack, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { EditableBy } from "../team/Restricted";
import { useMay } from "../team/roles";
import { Notice } from "../ui/Notice";
import { Sheet, SheetHeading } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { Prose } from "../ui/Prose";
import { useBot } from "../workspace/context";
import { valuesQuery, type Kind, type Value } from "./queries";
import classes from "./secrets.module.css";
import { DeleteValueDialog, ValueDialog } from "./ValueDialogs";
import { ValueRow } from "./ValueRow";

const POLL_MS = 5000; // the uses follow the draft as it is saved, and an operator may be setting values

function Values({ kind, all }: { kind: Kind; all: Value[] }) {
  const values = all.filter((value) => value.kind === kind);
  const [edited, setEdited] = useState<{ present?: Value }>();
  const [deleted, setDeleted] = useState<Value>();
  const title = t(`secrets.${kind}.title`);
  return (
    <Sheet>
      <SheetHeading title={title} lead={<Prose>{t(`secrets.${kind}.lead`)}</Prose>}>
        <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setEdited({})}>
          {t(`secrets.${kind}.add`)}
        </Button>
      </SheetHeading>
      {values.length ? (
        <ul className={classes.rows} aria-label={title}>
          {values.map((value) => (
            <ValueRow
              key={value.name}
              value={value}
              onChange={() => setEdited({ present: value })}
              onDelete={() => setDeleted(value)}
            />
          ))}
        </ul>
      ) : (
        <Text className={classes.empty}>{t(`secrets.${kind}.empty`)}</Text>
      )}
      {edited && (
        <ValueDialog
          kind={kind}
          present={edited.present}
          taken={values.filter((value) => value.state === "set").map((value) => value.name)}
          onClose={() => setEdited(undefined)}
        />
      )}
      {deleted && <DeleteValueDialog value={deleted} onClose={() => setDeleted(undefined)} />}
    </Sheet>
  );
}

export default function SecretsPage() {
  const { data, error, refetch } = useQuery({ ...valuesQuery(useBot().id), refetchInterval: POLL_MS });
  const mayChange = useMay("publisher");
  if (!data) return <Pending error={error} onRetry={refetch} />;
  return (
    <Stack>
      {!mayChange && <Notice>{t("team.secretsHint")}</Notice>}
      <EditableBy least="publisher">
        <Values kind="secret" all={data} />
        <Values kind="variable" all={data} />
      </EditableBy>
    </Stack>
  );
}
