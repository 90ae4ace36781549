export const integrations = {
  integrations: {
    title: "Integrations",
    lead: "",
  },
};
