export const insights = {
  insights: {
    title: "Insights",
  },
};
