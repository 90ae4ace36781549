/** The code editor. */
export const code = {
  code: {
    label: "Code of %{script}",
    hints: "Hints",
    line: "Line %{line}",
    checking: "Checking…",
    clean: "No mistakes found",
    errors_one: "%{count} error",
    errors_other: "%{count} errors",
    others_one: "%{count} hint",
    others_other: "%{count} hints",
    leave: "Esc, then Tab leaves the editor",
    format: "Format",
    cannotFormat: "Mend the syntax error first, then format.",
  },
} as const;
