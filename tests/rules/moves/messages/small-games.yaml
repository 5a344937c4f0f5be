# Messages as players might type them, model-written and model-labelled.
# means: the one legal move. is: chat (no move is sent), or unclear (a fair host must ask).

- game: square-up
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "you go first", means: "second"}
    - {text: "I'll start", means: "first"}
    - {text: "second please", means: "second"}
    - {text: "Ben can start", means: "second"}
    - {text: "I'd rather go last", means: "second"}
    - {text: "going 2nd", means: "second"}
    - {text: "I dont want to go first", means: "second"}
    - {text: "hmm first or second", is: unclear}
    - {text: "give me a second", is: chat}
    - {text: "I'll let him go first", means: "second"}
    - {text: "secnod", means: "second"}
    - {text: "I'll be player 2", means: "second"}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "I'm gonna go with e1", means: "e1"}
    - {text: "c3 no wait d3", means: "d3"}
    - {text: "b3 to stop her getting c1 e3 c5", means: "b3"}
    - {text: "middle", means: "c3"}
    - {text: "top right corner", means: "e1"}
    - {text: "c3 and that makes a square with a1 a3 c1", means: "c3 square a1 a3 c1 c3"}
    - {text: "c3! square: a1-a3-c1-c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "c3 sq a1 a3 c1 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "b2, not claiming anything", means: "b2"}
    - {text: "column b row 4", means: "b4"}
    - {text: "a corner", is: unclear}
    - {text: "nice square", is: chat}
    - {text: "c3, sqaure a1 a3 c1 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "the one below c1", means: "c2"}
    - {text: "the middle is so strong", is: chat}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "hex 11 12 13 21 22 23", means: "11 12 13 21 22 23"}
    - {text: "hexagon on 11-13, 21-23", means: "11 12 13 21 22 23"}
    - {text: "48 through 50", means: "48 49 50"}
    - {text: "8/9", means: "8 9"}
    - {text: "diamond 8+9", means: "8 9"}
    - {text: "single triangle at 7", means: "7"}
    - {text: "just 7", means: "7"}
    - {text: "small one on 29", means: "29"}
    - {text: "rombus 8 9", means: "8 9"}
    - {text: "trapezium 48,49 and 50", means: "48 49 50"}
    - {text: "fill in 8 and 9", means: "8 9"}
    - {text: "a hexagon somewhere in the middle", is: unclear}
    - {text: "these numbers are tiny", is: chat}
    - {text: "there are 50 triangles omg", is: chat}

- game: tetranim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "the line", means: "I"}
    - {text: "square piece please", means: "O"}
    - {text: "I'll grab the 2x2", means: "O"}
    - {text: "I pick the straight one", means: "I"}
    - {text: "T-piece", means: "T"}
    - {text: "L for me", means: "L"}
    - {text: "the squiggly one", is: unclear}
    - {text: "backwards L", means: "J"}
    - {text: "I want I", means: "I"}
    - {text: "I need to think", is: chat}
    - {text: "I hate tetris", is: chat}
    - {text: "I'll draft Z", means: "Z"}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: Z", "Ana: O", "Ben: S h2 h3 i3 i4"]
  from: Ana
  messages:
    - {text: "I from a6 to d6", means: "I a6 b6 c6 d6"}
    - {text: "line a6-a9", means: "I a6 a7 a8 a9"}
    - {text: "square on k9 k10 l9 l10", means: "O k9 k10 l9 l10"}
    - {text: "O a6-b7", means: "O a6 a7 b6 b7"}
    - {text: "I'll put the long one on k6 l6 m6 n6", means: "I k6 l6 m6 n6"}
    - {text: "square in the bottom right corner", means: "O n9 n10 o9 o10"}
    - {text: "J near the top", is: unclear}
    - {text: "running out of room", is: chat}
    - {text: "I vertical from a6", means: "I a6 a7 a8 a9"}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "I'll place first", means: "placer"}
    - {text: "I'll start as blocker", means: "blocker"}
    - {text: "you place, I block", means: "blocker"}
    - {text: "blocker role please", means: "blocker"}
    - {text: "Ben can block", means: "placer"}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "c3-c5", means: "c3 c4 c5"}
    - {text: "c3/d4/e5", means: "c3 d4 e5"}
    - {text: "row 4: c, d, e", means: "c4 d4 e4"}
    - {text: "c3,4,5", means: "c3 c4 c5"}
    - {text: "my three are a1 d4 g7", means: "a1 d4 g7"}
    - {text: "b2 + d4 + f6", means: "b2 d4 f6"}
    - {text: "a1 b2", is: unclear}
    - {text: "he always blocks d4", is: chat}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "blocking row 4 and column D", means: "d4"}
    - {text: "D and 4", means: "d4"}
    - {text: "third row, fifth column", means: "e3"}
    - {text: "row 2 column 6", means: "f2"}
    - {text: "block the middle row and middle column", means: "d4"}
    - {text: "r4 cD", means: "d4"}
    - {text: "block lines c and 5", means: "c5"}
    - {text: "column e", is: unclear}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "I'll grab 4, 11 and 30", means: "4 11 30"}
    - {text: "my numbers are 2 7 19", means: "2 7 19"}
    - {text: "3/14/25", means: "3 14 25"}
    - {text: "7 and 12", is: unclear}
    - {text: "1-3", means: "1 2 3"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 5 9 17"]
  from: Ben
  messages:
    - {text: "target 31", means: "31"}
    - {text: "your target is 29", means: "29"}
    - {text: "let's make it 36", means: "36"}
    - {text: "try to hit 35", means: "35"}
    - {text: "something big", is: unclear}
    - {text: "I set 2 as the target", means: "2"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 5 9 17", "Ben: 36"]
  from: Ana
  messages:
    - {text: "9*5-17 which is 28", means: "9*5-17"}
    - {text: "17+9+5 -> 31", means: "17+9+5"}
    - {text: "31 = 17+9+5", means: "17+9+5"}
    - {text: "9 times 5 take away 17", means: "9*5-17"}
    - {text: "add all three", means: "5+9+17"}
    - {text: "17+9+5=31, off by 5", means: "17+9+5"}
    - {text: "(9x5)-17", is: unclear}
    - {text: "just 17", means: "17"}
    - {text: "17 add 9 add 5", means: "17+9+5"}
    - {text: "closest I can get is 17+9+5", means: "17+9+5"}
    - {text: "17+9+5 gives 31", means: "17+9+5"}
    - {text: "this is impossible", is: chat}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow", "Ben: d5 guardian"]
  from: Ana
  messages:
    - {text: "my 5 on b1", means: "b1 monster"}
    - {text: "gaurdian f5", means: "f5 guardian"}
    - {text: "monster -> c2", means: "c2 monster"}
    - {text: "freebie crow at a2", means: "a2 crow free"}
    - {text: "another crow on a2, using my wildcard", means: "a2 crow free"}
    - {text: "mouse on b7", means: "b7 rat"}
    - {text: "lizard (3) on e6", means: "e6 lizard"}
    - {text: "level 4 at g2", means: "g2 guardian"}
    - {text: "🦎 e6", means: "e6 lizard"}
    - {text: "monster", is: unclear}
    - {text: "rats, I wanted d5", is: chat}
    - {text: "strongest statue on c4", means: "c4 monster"}

- game: squava
  seed: example
  before: ["Ana: first", "Ana: c1"]
  from: Ben
  messages:
    - {text: "I think d4", means: "d4"}
    - {text: "gonna try b5", means: "b5"}
    - {text: "d-4", means: "d4"}
    - {text: "row 3 column e", means: "e3"}
    - {text: "bottom left corner", means: "a6"}
    - {text: "d4 this time!", means: "d4"}
    - {text: "d4... actually e4", means: "e4"}
    - {text: "d4 or e4", is: unclear}
    - {text: "good move", is: chat}
    - {text: "c1 huh", is: chat}
    - {text: "left of c1", means: "b1"}
    - {text: "mine goes on e3", means: "e3"}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: a1 RCW", "Ben: b1 RTW", "Ana: c1 RSW"]
  from: Ben
  messages:
    - {text: "blue circle on black at d4", means: "d4 BCB"}
    - {text: "d4: green/triangle/gray", means: "d4 GTG"}
    - {text: "d4 blue sq blk", means: "d4 BSB"}
    - {text: "🔵 on white, e5", means: "e5 BCW"}
    - {text: "HAP! a1 b1 c1", means: "hap a1 b1 c1"}
    - {text: "hap a1-c1, then GCG on e5", means: "e5 GCG hap a1 b1 c1"}
    - {text: "no hap. blue triangle white backdrop c3", means: "c3 BTW"}
    - {text: "green circle grey in the centre", means: "c3 GCG"}
    - {text: "grn tirangle white b4", means: "b4 GTW"}
    - {text: "blue circle d4", is: unclear}
    - {text: "I don't see any haps", is: chat}
    - {text: "e5 b c w", means: "e5 BCW"}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "T piece upside down in column 4", means: "T 180 4"}
    - {text: "I flat 1-4", means: "I 0 1"}
    - {text: "line vertical far left", means: "I 90 1"}
    - {text: "T pointing down at 3-5", means: "T 180 3"}
    - {text: "L rotated 90 counterclockwise col 2", means: "L 270 2"}
    - {text: "J rotated twice, column 6", means: "J 180 6"}
    - {text: "S upright columns 4 and 5", means: "S 90 4"}
    - {text: "O in the left corner", means: "O 0 1"}
    - {text: "T pointing left against the right wall", means: "T 270 9"}
    - {text: "piece: Z, rotation: 90, column: 3", means: "Z 90 3"}
    - {text: "T upside down centred on column 5", means: "T 180 4"}
    - {text: "L 90cw 3", means: "L 90 3"}
    - {text: "L vertical in 3", is: unclear}
    - {text: "I need a line piece", is: chat}
    - {text: "2x2 at 5-6", means: "O 0 5"}
    - {text: "T r180 c4", means: "T 180 4"}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "let's play squava", means: "squava"}
    - {text: "game 3 please", means: "tetranim"}
    - {text: "the triangle one", means: "geonim"}
    - {text: "the maths game", means: "maths-matters"}
    - {text: "I challenge you to line control", means: "line-control"}
    - {text: "tetranym", means: "tetranim"}
    - {text: "the last one", means: "hap-in-a-row"}
    - {text: "the one with the statues", means: "hierarchy-matters"}
    - {text: "one of the matters games", is: unclear}
    - {text: "these all look hard", is: chat}
    - {text: "number four", means: "line-control"}
    - {text: "squareup", means: "square-up"}

- game: square-up
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "ben you start", means: "second"}
    - {text: "i'll go 2nd thx", means: "second"}
    - {text: "first one pls", means: "first"}
    - {text: "second is fine", means: "second"}
    - {text: "gotta go first", means: "first"}
    - {text: "whichever", is: unclear}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "b4 for now", means: "b4"}
    - {text: "putting one at d2", means: "d2"}
    - {text: "c3 → square a1 c1 a3 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "hmm ok e2 then", means: "e2"}
    - {text: "c3, got a square! a1 a3 c1 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "oh no", is: chat}
    - {text: "d1 (blocking)", means: "d1"}
    - {text: "c3 and I'm calling square", means: "c3 square"}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "diamond: 8,9", means: "8 9"}
    - {text: "I'll do the hexagon with 11 12 13 21 22 23", means: "11 12 13 21 22 23"}
    - {text: "only 7", means: "7"}
    - {text: "tiles 8 and 9", means: "8 9"}
    - {text: "no. 7", means: "7"}
    - {text: "big hex 11,12,13,21,22,23", means: "11 12 13 21 22 23"}

- game: tetranim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "Z piece plz", means: "Z"}
    - {text: "can i have the T", means: "T"}
    - {text: "the blue long one", means: "I"}
    - {text: "O (the square)", means: "O"}
    - {text: "I (line)", means: "I"}
    - {text: "taking J", means: "J"}
    - {text: "the t shaped one", means: "T"}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: Z", "Ana: O", "Ben: S h2 h3 i3 i4"]
  from: Ana
  messages:
    - {text: "I: a6 a7 a8 a9", means: "I a6 a7 a8 a9"}
    - {text: "O piece covering k9, l9, k10, l10", means: "O k9 k10 l9 l10"}
    - {text: "line along row 6 from a to d", means: "I a6 b6 c6 d6"}
    - {text: "a6 a7 b6 b7 with the square", means: "O a6 a7 b6 b7"}
    - {text: "I in column a rows 6-9", means: "I a6 a7 a8 a9"}
    - {text: "a6/a7/a8/a9", means: "I a6 a7 a8 a9"}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "blocker for me", means: "blocker"}
    - {text: "I'd like to be placer", means: "placer"}
    - {text: "I want to place", means: "placer"}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "going with b2, c2 and d2", means: "b2 c2 d2"}
    - {text: "a1;d4;g7", means: "a1 d4 g7"}
    - {text: "b2 c2 d2 🤫", means: "b2 c2 d2"}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "block col C + row 5", means: "c5"}
    - {text: "C column, row 5", means: "c5"}
    - {text: "column c, 5th row", means: "c5"}
    - {text: "I'll block C and 3", means: "c3"}
    - {text: "row 5 and the c column", means: "c5"}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "taking 6, 12 and 35", means: "6 12 35"}
    - {text: "1 2 and 36 pls", means: "1 2 36"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 5 9 17"]
  from: Ben
  messages:
    - {text: "aim for 33", means: "33"}
    - {text: "target = 2", means: "2"}
    - {text: "make him get 31", means: "31"}
    - {text: "35 good luck with that", means: "35"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 5 9 17", "Ben: 36"]
  from: Ana
  messages:
    - {text: "17 + 9 + 5 = 31 (5 away)", means: "17+9+5"}
    - {text: "5*9 - 17 best I can do", means: "5*9-17"}
    - {text: "my answer: 17x9/5", means: "17*9/5"}
    - {text: "17*9/5 ≈ 31", means: "17*9/5"}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow", "Ben: d5 guardian"]
  from: Ana
  messages:
    - {text: "monster at b1 rawr", means: "b1 monster"}
    - {text: "b1 - lizard", means: "b1 lizard"}
    - {text: "liz on e6", means: "e6 lizard"}
    - {text: "a 4 on g2", means: "g2 guardian"}
    - {text: "free move: crow on a2", means: "a2 crow free"}

- game: squava
  seed: example
  before: ["Ana: first", "Ana: c1"]
  from: Ben
  messages:
    - {text: "e3 it is", means: "e3"}
    - {text: "d4 i suppose", means: "d4"}
    - {text: "I'll risk b5", means: "b5"}
    - {text: "safe move: f6", means: "f6"}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: a1 RCW", "Ben: b1 RTW", "Ana: c1 RSW"]
  from: Ben
  messages:
    - {text: "d4 = blue triangle on gray", means: "d4 BTG"}
    - {text: "green square w/ black bg at e2", means: "e2 GSB"}
    - {text: "a1 b1 c1 hap, and d4 BCB", means: "d4 BCB hap a1 b1 c1"}
    - {text: "calling a1 b1 c1", means: "hap a1 b1 c1"}
    - {text: "hap on the top row a1 b1 c1", means: "hap a1 b1 c1"}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "T at 180 degrees in col 4", means: "T 180 4"}
    - {text: "J unrotated at 1", means: "J 0 1"}
    - {text: "square at columns 1-2", means: "O 0 1"}
    - {text: "I piece horizontal starting col 2", means: "I 0 2"}
    - {text: "L turned 270, col 5", means: "L 270 5"}
    - {text: "Z 0° col 7", means: "Z 0 7"}
    - {text: "I standing in the last column", means: "I 90 10"}
    - {text: "S as is on 2 3 4", means: "S 0 2"}
    - {text: "vertical line 5th column", means: "I 90 5"}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "hierarchy pls", means: "hierarchy-matters"}
    - {text: "I pick game 5", means: "maths-matters"}
    - {text: "going with geonim this time", means: "geonim"}
    - {text: "Hap in a Row!", means: "hap-in-a-row"}
    - {text: "no 2", means: "geonim"}
