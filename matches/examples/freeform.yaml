# An example match, of a game made up for it. Ana and Ben are nobody in particular.
seed: example
setup:
  title: Pearl Divers
  rules: |
    Three oysters lie on the reef, with 1, 2 and 3 pearls, in an order that only the host knows.
    Each player has an Eel and a Weed, hidden on the two cells that guard the far side. The host shuffles them.
    Each player bids 0 or 1 pearl, in private. The higher bidder pays it and starts; on level bids, dice decide.
    On your turn, swim your Diver one cell in any direction, but not onto a rock.
    Swim onto an oyster to take its pearls. Weed does nothing. An opponent's Eel costs you 1 pearl and leaves.
    Or, in place of a swim, break a rock beside your Diver.
    When the last oyster is open, more pearls wins.
  board: |
    #...#
    .....
    .....
    .....
    #...#
  turn_seconds: 60
shown: 12
lines:
  - "/put c5 Ana Diver; /put c1 Ben Diver; /put b3 d3 rock"
  - "/shuffle 1 pearl, 2 pearls, 3 pearls for host"
  - "/put a3 3 pearls hidden; /put c3 2 pearls hidden; /put e3 1 pearl hidden"
  - "/shuffle Eel, Weed for Ana; /shuffle Eel, Weed for Ben"
  - "/put b2 Ana Eel hidden; /put d2 Ana Weed hidden; /put b4 Ben Weed hidden; /put d4 Ben Eel hidden; /turn both"
  - "Ana: I bid 0"
  - "Ben: 0 pearls"
  - "/roll 2d6; /roll 2d6; /turn Ben"
  - "Ben: swim to c2"
  - "/move c1 c2"
  - "Ana: d4, and fingers crossed"
  - "/reveal d4; /move c5 d4"
  - "/award Ana -1 for the Eel"
  - "Ben: c3"
  - "/reveal c3; /move c2 c3"
  - "/award Ben 2"
  - "Ana: e3"
  - "/reveal e3; /move d4 e3"
  - "/award Ana 1"
  - "Ben: b4"
  - "/reveal b4; /move c3 b4"
  - "Ana: break d3"
  - "/clear d3"
  - "Ben: a3"
  - "/reveal a3; /move b4 a3"
  - "/award Ben 3"
  - "/winner Ben 5 pearls to 0"
