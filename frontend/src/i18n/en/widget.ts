export const widget = {
  widget: {
    title: "Widget",
    lead: "",
  },
};
