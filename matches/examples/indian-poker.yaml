# An example match. Ana and Ben are nobody in particular.
seed: example
setup:
  deck: [7, 3, 2, 9, 5, 5, 8, 1, 9, 6]
shown: 7
lines:
  - "Ana: first"
  - "Ana: raise 2"
  - "Ben: call"
  - "Ana: raise 1"
  - "Ben: raise 3"
  - "Ana: fold"
  - "Ben: raise 2"
  - "Ana: call"
  - "Ben: fold"
  - "Ana: raise 4"
  - "Ben: all in"
  - "Ana: call"
