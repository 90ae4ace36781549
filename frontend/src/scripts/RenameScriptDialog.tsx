import { Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState, type FocusEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { moveScript } from "../draft/scripts";
import { copySamples } from "../trials/samples";
import { ActionDialog } from "../ui/ActionDialog";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { asScriptPath, scriptPathFault } from "../workspace/names";
import { useSelection } from "../workspace/useSelection";
import { fetchImports, saveFirst, useImports } from "./queries";
import type { TaskProps } from "./ScriptDialog";
import classes from "./scripts.module.css";
import { useUses } from "./UsedBy";

function selectName({ target }: FocusEvent<HTMLInputElement>) {
  target.setSelectionRange(target.value.lastIndexOf("/") + 1, target.value.replace(/\.py$/, "").length);
}

export default function RenameScriptDialog({ path: script, onClose }: TaskProps) {
  const bot = useBot();
  const isShown = useSelection().script === script;
  const [typed, setTyped] = useState(script);
  const to = asScriptPath(typed);
  const fault = scriptPathFault(bot, to, script);
  const imports = useImports(script, fault ? script : to).data ?? [];
  const stuck = to === script ? [] : imports.filter(({ becomes }) => becomes === null);
  const following = useUses(script).length + imports.length - stuck.length;

  const rename = useMutation({
    async mutationFn() {
      await saveFirst(bot.draft);
      return fetchImports(bot.id, script, to);
    },
  });

  function submit() {
    rename.mutate(undefined, {
      onSuccess(latest) {
        // Lines that will break must have been seen first.
        if (latest.filter(({ becomes }) => becomes === null).length > stuck.length) return;
        onClose();
        copySamples(bot.id, script, to);
        bot.draft.edit((files) => moveScript(files, script, to, latest));
        if (isShown) navigate(paths.script(bot.id, to), { replace: true });
      },
    });
  }

  return (
    <ActionDialog
      title={t("scripts.rename")}
      action={t(stuck.length ? "scripts.renameAnyway" : "scripts.renameNow")}
      ready={!fault && to !== script}
      request={rename}
      onAction={submit}
      onClose={onClose}
    >
      <TextInput
        className="mono"
        label={t("scripts.path")}
        description={t("scripts.moveHint")}
        error={fault}
        data-autofocus
        readOnly={rename.isPending}
        value={typed}
        onFocus={selectName}
        onChange={(event) => setTyped(event.target.value)}
      />
      {following > 0 && <Text size="xs">{t("scripts.following", { count: following })}</Text>}
      {stuck.length > 0 && (
        <Notice tone="error">
          {t("scripts.stuckImports", { count: stuck.length })}
          <ul className={classes.lines}>
            {stuck.map(({ script: importer, line, code }, index) => (
              <li key={index}>
                {importer}:{line} <code>{code}</code>
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </ActionDialog>
  );
}
