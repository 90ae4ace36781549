/** What to offer whom. The server checks each request all the same. */
import { useQuery } from "@tanstack/react-query";
import { use } from "react";
import { queryClient } from "../api/client";
import { sessionQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { BotContext } from "../workspace/context";

type Session = Schemas["Login"];
export type BotRole = Session["roles"][string];
export type Role = BotRole | "administrator";

/** Each may do all that the one before it may. */
export const BOT_ROLES: BotRole[] = ["viewer", "agent", "author", "publisher"];

function allows(session: Session | undefined, least: Role, bot: string | undefined): boolean {
  if (!session || session.administrator || least === "administrator") return !!session?.administrator;
  return Object.entries(session.roles).some(
    ([id, role]) => (bot ?? id) === id && BOT_ROLES.indexOf(role) >= BOT_ROLES.indexOf(least),
  );
}

/** In that bot, or else in the open one. Outside a workspace, in any bot. */
export function useMay(least: Role, bot?: string): boolean {
  const open = use(BotContext)?.id;
  return allows(useSession(), least, bot ?? open);
}

export const useMayInAnyBot = (least: Role) => allows(useSession(), least, undefined);

/** For code outside React. */
export const may = (least: Role, bot: string) =>
  allows(signedIn(queryClient.getQueryData(sessionQuery.queryKey)), least, bot);

// The gate has fetched it, and each button that appears need not ask again.
export const useSession = () => signedIn(useQuery({ ...sessionQuery, refetchOnMount: false }).data);

let latest: Session | undefined;

/** When a login lapses, the page stays as it is behind the sign-in dialog. */
function signedIn(session: Session | undefined) {
  if (session?.username) latest = session;
  return latest;
}
