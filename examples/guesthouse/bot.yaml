format: 1
name: Heron Guesthouse
language: en
timezone: Europe/London
instructions: You work at the front desk of the Heron, a guesthouse with six rooms on a lake.
start_flow: welcome
fallback_flow: help
error_flow: sorry
redact:
  # The house guide has the night porter's private number.
  - {preset: phone, with: the number on your key card}
