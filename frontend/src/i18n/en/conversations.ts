export const conversations = {
  conversations: {
    title: "Conversations",
    human: "Team member",
  },
};
