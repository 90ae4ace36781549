format: 1
name: Lastenrad-Verleih
language: de
timezone: Europe/Berlin
instructions: >-
  Du arbeitest für einen Lastenrad-Verleih. Antworte auf Deutsch, freundlich und in höchstens drei Sätzen,
  und sieze die Kundschaft.
start_flow: begruessung
fallback_flow: fragen
error_flow: panne
redact:
  - {preset: iban, with: "(steht auf Ihrer Rechnung)"}
