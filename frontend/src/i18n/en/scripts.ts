/** Scripts, their gallery, and trying them. */
export const scripts = {
  scripts: {
    title: "Scripts",
    script: "Script",
    add: "Add script",
    delete: "Delete script",
    path: "Path",
    pathHint: "Other scripts can import it: helpers.py is “from scripts import helpers”.",
    badPath: "Use letters, digits, - and _, with / between folders.",
    none: "Switch on a validator or post-processor in a node, and its script appears here.",
    code: "Code of %{script}",
    expand: "Expand the editor",
    usedBy: "Run by",
    unused: "No node runs this script",
    atLine: "Line %{line}: %{message}",
    missing: "The script %{script} does not exist.",
    recreate: "Create a new one",
  },
} as const;
