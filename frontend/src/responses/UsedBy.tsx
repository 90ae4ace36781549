import { Anchor, Text } from "@mantine/core";
import { t } from "i18next";
import { Fragment, useState } from "react";
import { Link } from "wouter";
import { pathOfPlace } from "../app/paths";
import type { Place } from "../draft/changes";
import { SETTINGS_FILE } from "../draft/files";
import { same } from "../draft/objects";
import { usesOfResponse } from "../draft/responses";
import { useBot, useDraft } from "../workspace/context";
import { placeName } from "../workspace/Problems";

const AT_FIRST = 6;

/** With `besides`, it lists the other places. */
export function UsedBy({ response, besides }: { response: string; besides?: Place }) {
  const { id } = useBot();
  const files = useDraft((state) => state.files);
  const [most, setMost] = useState(AT_FIRST);
  const uses = usesOfResponse(files, response).filter((place) => !same(place, besides));
  const nameOf = (place: Place) =>
    place.file === SETTINGS_FILE
      ? t("lists.slots.item", { name: files.settings.slots?.[Number(place.location?.[1])]?.name ?? "" })
      : placeName({ ...place, location: [] });
  return (
    <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
      {t(`responses.${besides ? "others" : "users"}.${uses.length ? "some" : "none"}`)}
      {uses.slice(0, most).map((place, index) => (
        <Fragment key={index}>
          {index ? ", " : " "}
          <Anchor component={Link} href={pathOfPlace(id, place)} inherit underline="always">
            {nameOf(place)}
          </Anchor>
        </Fragment>
      ))}{" "}
      {uses.length > most && (
        <Anchor component="button" inherit underline="always" onClick={() => setMost(Infinity)}>
          {t("canvas.moreFields", { count: uses.length - most })}
        </Anchor>
      )}
      {files.settings.action_server && !besides && <span style={{ display: "block" }}>{t("responses.byServer")}</span>}
    </Text>
  );
}
