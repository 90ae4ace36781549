/** Stacked bars or lines over the spans of a period. The pointer or the arrow keys pick a span to read. */
import { VisuallyHidden } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { t } from "i18next";
import { useState, type KeyboardEvent, type PointerEvent } from "react";
import { compact, range, tickOfDay, whole, type Format } from "./format";
import classes from "./Chart.module.css";
import type { Figures, Overview } from "./queries";

export type Tone = "main" | "soft" | "bad" | "good";

export interface Series {
  label: string;
  tone: Tone;
  /** Null leaves a gap. */
  of: (figures: Figures) => number | null;
}

interface Props {
  title: string;
  overview: Overview;
  series: Series[];
  lines?: boolean;
  format?: Format;
  height?: number;
}

const TOP = 22;
const BOTTOM = 24;
const CHARACTER_WIDTH = 6.5;
const DAY_LABEL_WIDTH = 76;
const MARK_WIDTH = 30;

/** From 0 to at least `most`, in at most five steps of 1, 2 or 5 times a power of ten. */
function roundTicks(most: number) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
  const step = [1, 2, 5].map((times) => times * power).find((size) => size * 5 >= most) ?? 10 * power;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

const sum = (values: (number | null)[]) => values.reduce<number>((all, value) => all + (value ?? 0), 0);

export const Swatch = ({ tone }: { tone: Tone }) => <i className={classes.swatch} data-tone={tone} />;

export function Chart({ title, overview, series, lines, format = whole, height = 180 }: Props) {
  const { ref, width } = useElementSize();
  const [picked, pick] = useState<number | null>(null);
  const { spans, unit } = overview;
  const rows = spans.map((span) => ({
    span,
    values: series.map(({ of }) => of(span)),
    deployed: overview.deployments.filter(({ deployed_on: day }) => span.first <= day && day <= span.last),
  }));

  const ticks = roundTicks(Math.max(...rows.flatMap(({ values }) => (lines ? values.map(Number) : sum(values)))));
  const formatTick = format === whole ? compact : format;
  const left = 10 + CHARACTER_WIDTH * Math.max(...ticks.map((tick) => formatTick(tick).length));
  const band = Math.max(0, width - left) / rows.length;
  const bar = Math.min(40, band * 0.72);
  const x = (index: number) => left + band * (index + 0.5);
  const y = (value: number) => height - BOTTOM - (value / (ticks.at(-1) ?? 1)) * (height - TOP - BOTTOM);
  const labelEvery = Math.ceil(DAY_LABEL_WIDTH / band);
  const shown = picked === null ? undefined : rows[picked];

  const within = (index: number) => Math.max(0, Math.min(rows.length - 1, index));
  const point = (event: PointerEvent) =>
    pick(within(Math.floor((event.clientX - event.currentTarget.getBoundingClientRect().left - left) / band)));

  function step(event: KeyboardEvent) {
    const from = picked ?? rows.length;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: rows.length, Escape: null }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    pick(to && within(to));
  }

  /** Such a value has no line, so it gets a dot. */
  const isLone = (index: number, at: number) =>
    [index - 1, index + 1].every((beside) => (rows[beside]?.values[at] ?? null) === null);

  const path = (at: number) =>
    rows
      .map(({ values }, index) => {
        const [value, before] = [values[at] ?? null, rows[index - 1]?.values[at] ?? null];
        return value === null ? "" : `${before === null ? "M" : "L"}${x(index)} ${y(value)}`;
      })
      .join("");

  return (
    <div className={classes.chart}>
      <div
        ref={ref}
        className={classes.plot}
        style={{ height }}
        role="group"
        aria-label={t("insights.chart", { title })}
        tabIndex={0}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={() => pick(null)}
        onFocus={() => pick((index) => index ?? rows.length - 1)}
        onBlur={() => pick(null)}
        onKeyDown={step}
      >
        {width > left && (
          <svg width={width} height={height} aria-hidden>
            {shown && picked !== null && (
              <rect className={classes.picked} x={x(picked) - band / 2} width={band} y={TOP} height={y(0) - TOP} />
            )}
            {ticks.map((tick) => (
              <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
                <line className={classes.grid} x1={left} x2={width} />
                <text x={left - 8} dy="0.32em" textAnchor="end">
                  {formatTick(tick)}
                </text>
              </g>
            ))}
            {rows.map(({ span, values, deployed: [newest] }, index) => (
              <g key={span.first} transform={`translate(${x(index)})`}>
                {newest && <line className={classes.mark} y1={TOP - 6} y2={y(0)} />}
                {newest &&
                  !rows.slice(index + 1, index + Math.ceil(MARK_WIDTH / band)).some((row) => row.deployed.length) && (
                    <text y={TOP - 10} textAnchor="middle">{`#${newest.number}`}</text>
                  )}
                {index % labelEvery === 0 && x(index) + DAY_LABEL_WIDTH / 3 < width && (
                  <text y={height - 6} textAnchor="middle">
                    {tickOfDay(span.first, unit)}
                  </text>
                )}
                {series.map(({ label, tone }, at) => {
                  const [value, below] = [values[at] ?? null, sum(values.slice(0, at))];
                  if (value === null || (lines && index !== picked && !isLone(index, at))) return null;
                  if (lines) return <circle key={label} data-tone={tone} cy={y(value)} r={3.5} />;
                  const size = { x: -bar / 2, width: bar, y: y(below + value), height: y(0) - y(value) };
                  return <rect key={label} data-tone={tone} {...size} />;
                })}
              </g>
            ))}
            {lines && series.map(({ label, tone }, at) => <path key={label} data-tone={tone} d={path(at)} />)}
          </svg>
        )}
        <div aria-live="polite">
          {shown && picked !== null && (
            <div
              className={classes.tooltip}
              style={x(picked) > width / 2 ? { right: width - x(picked) + bar } : { left: x(picked) + bar }}
            >
              <strong>{range(shown.span)}</strong>
              {series.map(({ label, tone }, at) => (
                <div key={label}>
                  <Swatch tone={tone} />
                  {label} <b>{format(shown.values[at] ?? null)}</b>
                </div>
              ))}
              {shown.deployed[0] && <div>{t("versions.deployment", { number: shown.deployed[0].number })}</div>}
            </div>
          )}
        </div>
      </div>
      <VisuallyHidden component="div">
        <table aria-label={title}>
          <thead>
            <tr>
              <th>{t("insights.period")}</th>
              {series.map(({ label }) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ span, values }) => (
              <tr key={span.first}>
                <th scope="row">{range(span)}</th>
                {values.map((value, at) => (
                  <td key={at}>{format(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </VisuallyHidden>
    </div>
  );
}

/** With each series' figure for the whole period. */
export function Legend({ series, total, format = whole }: Pick<Props, "series" | "format"> & { total: Figures }) {
  return (
    <div className={classes.legend}>
      {series.map(({ label, tone, of }) => (
        <span key={label}>
          <Swatch tone={tone} />
          {label} <b>{format(of(total))}</b>
        </span>
      ))}
    </div>
  );
}
