import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { create } from "zustand";
import { useMay } from "../team/roles";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { useBot } from "../workspace/context";
import { Preview } from "./Preview";
import { Publication } from "./Publication";
import { useChange, widgetQuery, type Editing, type Settings, type Widget } from "./queries";
import { Appearance, Budget, Privacy } from "./Sheets";
import { SignIn } from "./SignIn";
import classes from "./widget.module.css";

const POLL_MS = 5000; // for today's use, and for a deployment

// By bot. Visitors see a save at once, so nothing saves by itself, and edits outlast a visit to another page.
const useEdits = create<Record<string, Partial<Settings> | undefined>>(() => ({}));

addEventListener("beforeunload", (event) => {
  if (Object.values(useEdits.getState()).some((edits) => Object.keys(edits ?? {}).length)) event.preventDefault();
});

function keepEdits(bot: string, edits: Partial<Settings>, saved: Settings) {
  const differs = ([key, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(saved[key as keyof Settings]);
  useEdits.setState({ [bot]: Object.fromEntries(Object.entries(edits).filter(differs)) });
}

function Form({ widget }: { widget: Widget }) {
  const { id } = useBot();
  const edits = useEdits((all) => all[id]);
  const settings = { ...widget.settings, ...edits };
  const isEdited = JSON.stringify(settings) !== JSON.stringify(widget.settings);
  const change = useChange((sent) => keepEdits(id, useEdits.getState()[id] ?? {}, sent));
  const editing: Editing = {
    settings,
    set: (changes) => keepEdits(id, { ...useEdits.getState()[id], ...changes }, widget.settings),
  };
  const publish = (published: boolean) =>
    change.mutate({ settings: published && isEdited ? settings : undefined, published });
  const discard = () => {
    useEdits.setState({ [id]: undefined });
    change.reset();
  };

  return (
    <div className={classes.columns}>
      <Stack>
        <Publication {...editing} widget={widget} isBusy={change.isPending} publish={publish} />
        <Appearance {...editing} />
        <Privacy {...editing} />
        <Budget {...editing} widget={widget} />
        <SignIn widget={widget} />
        {(isEdited || change.error) && (
          <Stack gap="xs" className={classes.saving}>
            <ErrorNotice error={change.error} />
            <Group gap="xs">
              <Text flex={1}>{isEdited && t("widget.unsaved")}</Text>
              <Button variant="default" onClick={discard}>
                {t("widget.discard")}
              </Button>
              <Button loading={change.isPending} onClick={() => change.mutate({ settings })}>
                {t("widget.save")}
              </Button>
            </Group>
          </Stack>
        )}
      </Stack>
      <Preview settings={settings} />
    </div>
  );
}

export default function WidgetSettings() {
  const isAllowed = useMay("publisher");
  const query = useQuery({ ...widgetQuery(useBot().id), refetchInterval: POLL_MS, enabled: isAllowed });
  if (!isAllowed) return <Notice>{t("widget.forPublishers")}</Notice>;
  return query.data ? <Form widget={query.data} /> : <Pending error={query.error} onRetry={query.refetch} />;
}
