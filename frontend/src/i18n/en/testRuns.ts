export const testRuns = {
  testRuns: {
    running: "Running…",
    notSaved: "The tests run on the saved draft, and it could not be saved.",
    coverage: {
      title: "Test coverage",
      lead: "Open a flow to see on the canvas which nodes the tests reach.",
      count: "%{visited} of %{total}",
      nodes: "%{visited} of %{total} nodes reached",
      missed: "Not reached: %{nodes}",
      hint: "Show which nodes the tests reach",
      noTests: "Write a test to see which nodes it reaches",
      rerun: "The draft has changed. Run the tests again",
    },
  },
} as const;
