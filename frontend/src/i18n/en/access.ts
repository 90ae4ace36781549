export const access = {
  access: {
    roles: {
      viewer: "Viewer",
      agent: "Support agent",
      author: "Author",
      publisher: "Publisher",
      administrator: "Administrator",
    },
    readOnly: "Read only",
    readOnlyHint: "Your role does not allow editing. A publisher can change that.",
    review: "Review",
    reviewHint: "See what would change. Only a publisher can deploy it.",
    needs: "This needs the role “%{role}”",
    noBots: "Ask one of a bot’s publishers for an invitation link.",
    askAdministrator: "An administrator can connect one.",
    administration: "Administration",
    changePassword: "Change password",
  },
} as const;
