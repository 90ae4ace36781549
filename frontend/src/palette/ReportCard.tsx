import { Anchor, Button, CloseButton, Group, Portal, Text } from "@mantine/core";
import { useFocusWithin, useHover, useMergedRef } from "@mantine/hooks";
import { t } from "i18next";
import { useEffect } from "react";
import { Link } from "wouter";
import { pathOfPlace } from "../app/paths";
import type { Place } from "../draft/changes";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { placeName } from "../workspace/Problems";
import classes from "./palette.module.css";
import { showReport, type Report } from "./store";

const SHOWN_FOR_MS = 8000;
const close = () => showReport(undefined);

function Places({ title, places }: { title: string; places: (Place & { reason?: string })[] }) {
  const { id } = useBot();
  return (
    <>
      <Text size="xs" c="dimmed" mt={6}>
        {title}
      </Text>
      <ul aria-label={title}>
        {places.map((place, index) => (
          <li key={index}>
            <Anchor component={Link} href={pathOfPlace(id, place)} inherit>
              {placeName(place.reason ? place : { ...place, location: [] })}
            </Anchor>
            {place.reason && <small>{place.reason}</small>}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Says what a command did, without taking the focus. It goes by itself unless something is left to do. */
export function ReportCard({ report }: { report: Report }) {
  const { title, error, retry, updated = [], left = [] } = report;
  const { ref: hoverRef, hovered } = useHover();
  const { ref: focusRef, focused } = useFocusWithin();
  const ref = useMergedRef(hoverRef, focusRef);
  const stays = hovered || focused || left.length > 0 || !!retry;
  useEffect(() => {
    if (stays) return;
    const timer = setTimeout(close, SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [report, stays]);

  return (
    <Portal>
      <div ref={ref} className={classes.report} role="status" aria-label={t("report.title")}>
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <strong>{title}</strong>
          <CloseButton size="sm" aria-label={t("report.dismiss")} onClick={close} />
        </Group>
        {error && (
          <Notice tone="error">
            {error}
            {retry && (
              <Button display="block" mt={4} size="compact-xs" variant="default" onClick={retry}>
                {t("common.retry")}
              </Button>
            )}
          </Notice>
        )}
        {left.length > 0 && <Places title={t("report.left", { count: left.length })} places={left} />}
        {updated.length > 0 && <Places title={t("report.updated", { count: updated.length })} places={updated} />}
      </div>
    </Portal>
  );
}
