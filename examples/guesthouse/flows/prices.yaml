trigger:
  description: The user asks what a room costs.
  examples: [prices, see prices, how much, what does it cost, what is the price per night, what are your room rates]
nodes:
  - id: list
    type: response
    text: A night costs £80 in a Garden room and £110 with a lake view. Breakfast is included.
