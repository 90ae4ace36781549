import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { ReactElement } from "react";
import { Link, useLocation } from "wouter";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { useMay } from "../team/roles";
import { Notice } from "../ui/Notice";

/** Makes its child a link to the model's page, which then offers the way back. It is for administrators alone. */
export function ToModelPage({ children }: { children: ReactElement }) {
  const [from] = useLocation();
  if (!useMay("administrator")) return null;
  return (
    <Link href={paths.model} state={from.startsWith(paths.bot("")) ? { from } : null} asChild>
      {children}
    </Link>
  );
}

export function ConnectLink() {
  if (!useMay("administrator")) return t("access.askAdministrator");
  return (
    <ToModelPage>
      <Anchor inherit fw={500} display="inline-block">
        {t("model.connect")}
      </Anchor>
    </ToModelPage>
  );
}

/** Says what happens for want of a model, and shows nothing once there is one. */
export function NoModelNotice({ children }: { children: string }) {
  const { data } = useQuery(modelQuery);
  if (!data || data.connected) return null;
  return (
    <Notice>
      {children} <ConnectLink />
    </Notice>
  );
}
