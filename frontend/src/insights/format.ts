/** Figures and days in the author's language. A figure that is not known is a dash, never a zero. */
import i18next from "i18next";

export type Format = (value: number | null) => string;

const UNKNOWN = "–";

function numbers(options: Intl.NumberFormatOptions): Format {
  let format: Intl.NumberFormat | undefined;
  return (value) =>
    value === null ? UNKNOWN : (format ??= new Intl.NumberFormat(i18next.language, options)).format(value);
}

export const whole = numbers({ maximumFractionDigits: 0 });
export const compact = numbers({ notation: "compact", maximumFractionDigits: 1 });
export const percent = numbers({ style: "percent", minimumFractionDigits: 1 });

// The histogram behind a reply time bears no more digits.
const milliseconds = numbers({ style: "unit", unit: "millisecond", maximumSignificantDigits: 2 });
const seconds = numbers({ maximumSignificantDigits: 2 });
export const duration: Format = (value) =>
  value === null || value < 995 ? milliseconds(value) : `${seconds(value / 1000)}\u00a0s`;

export const share = (part: number, all: number) => (all ? part / all : null);

/** The server's days are the bot's, so the browser's time zone must not move them. */
const days = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(i18next.language, { ...options, timeZone: "UTC" });

export const tickOfDay = (day: string, unit: string) =>
  days({ month: "short", [unit === "month" ? "year" : "day"]: "numeric" }).format(new Date(day));

export const range = ({ first, last }: { first: string; last: string }) =>
  days({ day: "numeric", month: "short", year: "numeric" }).formatRange(new Date(first), new Date(last));
