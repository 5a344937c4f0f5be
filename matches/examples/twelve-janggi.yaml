# An example match. Ana and Ben are nobody in particular.
seed: example
shown: 9
lines:
  - "Ana: first"
  - "Ana: man b3 to b2"
  - "Ben: c1 b2"
  - "Ana: c4 c3"
  - "Ben: a1 a2"
  - "Ana: drop a Man on b3"
  - "Ben: b2 takes c3"
  - "Ana: b4 c3"
  - "Ben: drop man b2"
  - "Ana: b3 b2"
  - "Ben: a2 b2"
  - "Ana: drop minister c2"
  - "Ben: b2 c2"
  - "Ana: c3 c2"
  - "Ben: b1 c2"
