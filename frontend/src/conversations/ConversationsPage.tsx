import { Box, Button, VisuallyHidden } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconClockX, IconMessages, IconTable, IconUserShield } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link, useParams } from "wouter";
import { paths } from "../app/paths";
import { useMay } from "../team/roles";
import { useBot } from "../workspace/context";
import classes from "./conversations.module.css";
import { useFilters } from "./filters";
import { retentionQuery } from "./queries";
import { RetentionDialog } from "./RetentionDialog";
import { Submissions } from "./Submissions";
import { Transcripts } from "./Transcripts";
import { UserDialog } from "./UserDialog";

const QUIET = { variant: "subtle", color: "gray", c: "dimmed", fw: 500, px: "xs" } as const;

function Privacy() {
  const retention = useQuery(retentionQuery(useBot().id)).data;
  const [open, setOpen] = useState<"retention" | "user">();
  const user = useFilters().get("user") ?? "";
  const close = () => setOpen(undefined);
  return (
    <>
      {useMay("author") && (
        <Button {...QUIET} leftSection={<IconUserShield size={15} />} onClick={() => setOpen("user")}>
          {t("conversations.user.title")}
        </Button>
      )}
      {retention && (
        <Button {...QUIET} leftSection={<IconClockX size={15} />} onClick={() => setOpen("retention")}>
          {retention.days ? t("conversations.keep.for", { count: retention.days }) : t("conversations.keep.forGood")}
        </Button>
      )}
      {open === "user" && <UserDialog initial={user} onClose={close} />}
      {open === "retention" && retention && <RetentionDialog saved={retention.days} onClose={close} />}
    </>
  );
}

export default function ConversationsPage() {
  const { id } = useBot();
  const rest = useParams()["*"];
  const inTable = rest === "submissions";
  const title = t(inTable ? "conversations.submissions.title" : "conversations.title");
  useDocumentTitle(t("common.windowTitle", { title }));
  return (
    <div className={classes.page}>
      <div className={classes.bar}>
        <VisuallyHidden component="h1">{title}</VisuallyHidden>
        <nav aria-label={t("conversations.title")}>
          <Link href={paths.conversations(id)} aria-current={inTable ? undefined : "page"}>
            <IconMessages size={15} /> {t("conversations.transcripts")}
          </Link>
          <Link href={`${paths.conversations(id)}/submissions`} aria-current={inTable ? "page" : undefined}>
            <IconTable size={15} /> {t("conversations.submissions.title")}
          </Link>
        </nav>
        <Box flex={1} />
        <Privacy />
      </div>
      {inTable ? <Submissions key={id} /> : <Transcripts key={id} chosen={Number(rest) || undefined} />}
    </div>
  );
}
