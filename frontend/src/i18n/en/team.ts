export const team = {
  team: {
    title: "Team",
    lead: "",
  },
};
