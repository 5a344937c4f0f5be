# An example match. Ana and Ben are nobody in particular.
seed: example
shown: 10
lines:
  - "Ana: first"
  - "Ana: 3"
  - "Ben: 5"
  - "Ben: 0"
  - "Ana: 2"
  - "Ana: 8"
  - "Ben: 1"
  - "Ana: 4"
  - "Ben: 4"
  - "Ana: 1"
  - "Ben: 2"
  - "Ben: 7"
  - "Ana: 0"
  - "Ben: 3"
  - "Ana: 5"
  - "Ana: 7"
  - "Ben: 8"
  - "Ben: 6"
  - "Ana: 6"
