export const replay = {
  replay: {
    title: "Replay",
  },
};
