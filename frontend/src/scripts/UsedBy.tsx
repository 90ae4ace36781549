import { Anchor, Badge } from "@mantine/core";
import { t } from "i18next";
import { useMemo } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { usesOfScript, type ScriptUse } from "../draft/scriptUses";
import { useBot, useDraft } from "../workspace/context";
import { placeName } from "./names";
import { useImports } from "./queries";
import classes from "./scripts.module.css";

export function useUses(script: string) {
  const flows = useDraft((state) => state.files.flows);
  const settings = useDraft((state) => state.files.settings);
  return useMemo(() => usesOfScript({ flows, settings }, script), [flows, settings, script]);
}

export function useUsers(script: string) {
  const uses = useUses(script);
  const imports = useImports(script).data ?? [];
  return { uses, imports, count: uses.length + imports.length };
}

/** `onLeave` hears of a click on one of its links. */
export function UserList({ uses, imports, onLeave }: ReturnType<typeof useUsers> & { onLeave?: () => void }) {
  const { id } = useBot();
  const link = (href: string, name: string) => (
    <Anchor component={Link} href={href} onClick={onLeave} inherit>
      {name}
    </Anchor>
  );
  function place(use: ScriptUse) {
    if (use.kind === "agent") return t("scripts.wholeBot");
    return link(use.flow ? paths.flow(id, use.flow, use.node) : paths.settings(id), placeName(use));
  }
  return (
    <ul className={classes.users} aria-label={t("scripts.usedBy")}>
      {uses.map((use, index) => (
        <li key={index}>
          {place(use)}
          <span>{t(use.kind === "action" && use.field ? "scripts.asks" : `scripts.kinds.${use.kind}`)}</span>
          {use.state !== "on" && (
            <Badge size="xs" fz={10} color="gray">
              {t(`scripts.states.${use.state}`)}
            </Badge>
          )}
        </li>
      ))}
      {imports.map(({ script, line }, index) => (
        <li key={`import ${index}`}>
          {link(paths.script(id, script, line), `${script}:${line}`)}
          <span>{t("scripts.imports")}</span>
        </li>
      ))}
    </ul>
  );
}
