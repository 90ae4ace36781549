nodes:
  - id: apologise
    type: response
    text: Sorry, that did not work on our side. Please try once more.
