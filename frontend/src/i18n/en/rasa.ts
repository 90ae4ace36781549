/** Importing a Rasa project. */
export const rasa = {
  rasa: {
    lead: "A zipped Rasa 3 project becomes a new bot. Only its YAML files are read, so leave its models out. Your custom actions keep running on your action server.",
    reportLead: "This is what needs your attention. The report is shown only now, so download it to keep it.",
    whole: "Everything was carried over as it is.",
    kinds: { to_do: "To do", left_out: "Left out", changed: "Changed" },
    download: "Download the report",
    open: "Open the bot",
  },
} as const;
