export const handover = {
  handover: {
    title: "Inbox",
    titleWaiting: "Inbox: %{count} waiting",
    node: {
      pauses: "The bot pauses for a person",
      textHint: "Sent as the wait begins. Without one, a built-in line says that a person is being called.",
      minutes: "Minutes to wait for a person",
      saySo: "Say so, and end the flow",
      handedBack: "After handing back",
    },
    did: {
      began: "The bot has called for a person",
      joined: "%{agent} has joined",
      handed_back: "Handed back to the bot",
      timed_out: "No one came in time",
      left: "The user has stopped waiting",
    },
    unclaimed: "No flow claimed this message",
    consent: "Agreed to the privacy notice",
  },
};
