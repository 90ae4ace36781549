import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link, useLocation } from "wouter";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { Notice } from "../ui/Notice";

export function ConnectLink() {
  const [from] = useLocation();
  return (
    <Link href={paths.model} state={{ from }} asChild>
      <Anchor inherit fw={500}>
        {t("model.connect")}
      </Anchor>
    </Link>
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
