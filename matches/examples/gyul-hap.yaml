# An example match. Ana and Ben are nobody in particular.
seed: example
setup: {rounds: 3}
shown: 4
lines:
  - "Ana: first"
  - "Ana: 136"
  - "Ben: hap 1 2 3"
  - "Ana: 1 4 8"
  - "Ben: Hap! 2, 3, 5"
  - "Ana: pass"
  - "Ben: hap 6 7 8"
  - "Ana: GYUL!!"
  - "Ben: Hap! 1, 4, 6"
  - "Ana: 234"
  - "Ben: hap 2 6 9"
  - "Ana: 3 5 8"
  - "Ben: Hap! 6, 7, 8"
  - "Ana: GYUL!!"
  - "Ana: hap 1 4 6"
  - "Ben: 1 7 9"
  - "Ana: Hap! 3, 7, 8"
  - "Ben: GYUL!!"
