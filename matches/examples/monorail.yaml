# An example match. Ana and Ben are nobody in particular.
seed: example
shown: 6
lines:
  - "Ana: first"
  - "Ana: f7 ne, f6 ns"
  - "Ben: i7 ew, j7 nw"
  - "Ana: h6 ne, h5 sw"
  - "Ben: j6 ns, j5 ns"
  - "Ana: f5 es"
  - "Ben: impossible"
  - "Ana: g5 ew, i6 nw, i5 ns, i4 es, j4 sw"
