import { Radio, Select, Text, useComputedColorScheme } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import type { ScriptKind } from "../draft/scripts";
import { Pending } from "../ui/Pending";
import { loadMonaco } from "./loadMonaco";
import classes from "./gallery.module.css";
import { galleryQuery } from "./queries";

export const GALLERY_WIDTH = 940;
export const EMPTY = "empty";
type Shelf = ScriptKind | typeof EMPTY;

/** What is chosen in the gallery. With `only`, it offers just those kinds. */
export function useGallery(first: Shelf, only: ScriptKind[] = []) {
  const query = useQuery(galleryQuery);
  const [picked, pickShelf] = useState<Shelf>();
  const [id, pickPoint] = useState<string>();
  const all = query.data ?? [];
  const shelf = picked ?? first;
  const points = all.filter(({ kind }) => kind === shelf);
  const kinds = [...new Set(only.length ? only : all.map(({ kind }) => kind))];
  const point: Schemas["StartingPoint"] | undefined = points.find((other) => other.id === id) ?? points[0];
  return { query, all, kinds, shelf, points, point, pickShelf, pickPoint };
}

function CodePreview({ code }: { code: string }) {
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  const { data: html } = useQuery({
    queryKey: ["coloured", code, scheme],
    async queryFn() {
      const { editor } = await loadMonaco();
      editor.setTheme(scheme);
      return editor.colorize(code, "python", {}); // escapes the code
    },
    staleTime: Infinity,
  });
  const content = html ? { dangerouslySetInnerHTML: { __html: html } } : { children: code };
  return (
    <pre className={classes.preview} tabIndex={0} role="group" aria-label={t("scripts.gallery.preview")} {...content} />
  );
}

export function Gallery({ of, offerEmpty }: { of: ReturnType<typeof useGallery>; offerEmpty?: boolean }) {
  const { query, kinds, shelf, points, point } = of;
  const shelves: Shelf[] = offerEmpty ? [...kinds, EMPTY] : kinds;
  if (!query.data) {
    return (
      <div className={classes.frame}>
        <Pending error={query.error} onRetry={query.refetch} />
      </div>
    );
  }
  return (
    <div className={`${classes.frame} ${classes.gallery}`}>
      <div className={classes.choices}>
        <Select
          label={t("scripts.gallery.kind")}
          description={t(`scripts.kindHints.${shelf}`)}
          data={shelves.map((value) => ({ value, label: t(`scripts.kinds.${value}`) }))}
          maxDropdownHeight={340}
          readOnly={shelves.length < 2}
          rightSection={shelves.length < 2 ? <></> : undefined}
          value={shelf}
          onChange={(chosen) => of.pickShelf(chosen ?? undefined)}
        />
        {point && (
          <Radio.Group
            className={classes.points}
            aria-label={t("scripts.gallery.title")}
            value={point.id}
            onChange={of.pickPoint}
          >
            {points.map(({ id, title, description }) => (
              <Radio.Card key={id} value={id} className={classes.point} withBorder={false}>
                <b>{title}</b> <span>{description}</span>
              </Radio.Card>
            ))}
          </Radio.Group>
        )}
      </div>
      {point ? (
        <CodePreview code={point.code} />
      ) : (
        <Text className={classes.blank} size="xs" c="dimmed">
          {t("scripts.gallery.blank")}
        </Text>
      )}
    </div>
  );
}
