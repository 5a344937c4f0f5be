# An example match. Ana and Ben are nobody in particular.
seed: example
shown: 10
lines:
  - "Ana: second"
  - "Ben: 9"
  - "Ana: 10"
  - "Ana: 0"
  - "Ben: 12"
  - "Ben: 25"
  - "Ana: 3"
  - "Ben: 8"
  - "Ana: 21"
  - "Ana: 11"
  - "Ben: 11"
  - "Ana: 20"
  - "Ben: 2"
  - "Ana: 1"
  - "Ben: 15"
  - "Ben: 9"
  - "Ana: 12"
  - "Ana: 21"
  - "Ben: 8"
