export const insights = {
  insights: {
    title: "Insights",
    form: { began: "The form begins", gave_up: "The form gave up" },
  },
};
