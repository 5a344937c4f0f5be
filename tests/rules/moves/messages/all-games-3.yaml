# Messages as players might type them, model-written and model-labelled.
# means: the one legal move. is: chat (no move is sent), or unclear (a fair host must ask).

- game: squava
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "going 2nd thanks", means: "second"}
    - {text: "i shall go first", means: "first"}
    - {text: "First 👍", means: "first"}
    - {text: "let him have it, second", means: "second"}
    - {text: "do i have to pick now", is: chat}
    - {text: "first things first, gl ben", is: chat}

- game: squava
  seed: example
  setup: {"board": ".....\n.....\n.....\n.....\n.....\n"}
  before: ["Ana: first", "Ana: c3", "Ben: d4", "Ana: b2"]
  from: Ben
  messages:
    - {text: "a1", means: "a1"}
    - {text: "oh no. a1 i guess 😭", means: "a1"}
    - {text: "i put a stone at E2", means: "e2"}
    - {text: "B4 then", means: "b4"}
    - {text: "going bottom right corner", means: "e5"}
    - {text: "not d3 not d3... c5", means: "c5"}
    - {text: "my bad was afk, d1", means: "d1"}
    - {text: "c3 b2 is scary", is: chat}
    - {text: "between c3 and d4", is: unclear}
    - {text: "5a", means: "a5"}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "C3, square: A1 A3 C1 C3", means: "c3 square a1 a3 c1 c3"}
    - {text: "c3 which completes a1 c1 a3 c3 square 😎", means: "c3 square a1 a3 c1 c3"}
    - {text: "lets go d5", means: "d5"}
    - {text: "b5 no claim", means: "b5"}
    - {text: "is a1 a3 c1 c3 too big to count", is: chat}
    - {text: "d2", means: "d2"}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "hexagon 11 12 13 21 22 23", means: "11 12 13 21 22 23"}
    - {text: "single on 37", means: "triangle 37"}
    - {text: "5,6", means: "5 6"}
    - {text: "cover 25 26 33 with a trapezoid", means: "25 26 33"}
    - {text: "taking 19 & 20 diamond", means: "19 20"}
    - {text: "triangle 10 pls", means: "triangle 10"}
    - {text: "i count 50", is: chat}
    - {text: "one of the corners", is: unclear}

- game: tetranim
  seed: example
  before: ["Ana: first", "Ana: L"]
  from: Ben
  messages:
    - {text: "I'll take the I", means: "I"}
    - {text: "give me Z", means: "Z"}
    - {text: "T obviously", means: "T"}
    - {text: "the cube", means: "O"}
    - {text: "j", means: "J"}
    - {text: "o well there goes L", is: chat}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: O", "Ana: Z"]
  from: Ben
  messages:
    - {text: "O: K9 K10 L9 L10", means: "O k9 k10 l9 l10"}
    - {text: "placing S at h2 h3 i3 i4", means: "S h2 h3 i3 i4"}
    - {text: "a9 a10 b9 b10 with the square piece", means: "O a9 a10 b9 b10"}
    - {text: "S h2 h3 i3 i5 oops i4", means: "S h2 h3 i3 i4"}
    - {text: "do i get my pieces back", is: chat}
    - {text: "O at k9", is: unclear}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "placer", means: "placer"}
    - {text: "ill block", means: "blocker"}
    - {text: "id rather be blocker first round", means: "blocker"}
    - {text: "both look hard", is: chat}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "b3 c3 d3", means: "b3 c3 d3"}
    - {text: "A7, G1 and D4", means: "a7 g1 d4"}
    - {text: "okay: e2 / e3 / e4", means: "e2 e3 e4"}
    - {text: "f1 f2 f3 lets see if he blocks it", means: "f1 f2 f3"}
    - {text: "anything in row 4", is: unclear}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "c3", means: "c3"}
    - {text: "Row 2, Column B", means: "b2"}
    - {text: "gonna gamble on g7", means: "g7"}
    - {text: "last round was rough", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "8 15 33", means: "8 15 33"}
    - {text: "i take 2, 9, 28", means: "2 9 28"}
    - {text: "lets grab 12 13 and 14", means: "12 13 14"}
    - {text: "36 35 and uhh 1", means: "1 35 36"}
    - {text: "where is 17", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22"]
  from: Ben
  messages:
    - {text: "11", means: "11"}
    - {text: "Target = 34", means: "34"}
    - {text: "try to get 36", means: "36"}
    - {text: "ill go with 23", means: "23"}
    - {text: "thirteen", means: "13"}
    - {text: "3 numbers gone and i see none", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22", "Ben: 31"]
  from: Ana
  messages:
    - {text: "22+4+7", means: "22+4+7"}
    - {text: "7*4 = 28", means: "7*4"}
    - {text: "22 + 7 thats the best i have", means: "22+7"}
    - {text: "4 times 7", means: "4*7"}
    - {text: "i think 22+7+4 is closest", means: "22+7+4"}
    - {text: "22/4*7", means: "22/4*7"}
    - {text: "add all three", means: "4+7+22"}
    - {text: "can i use 4 twice", is: chat}
    - {text: "29", is: unclear}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow"]
  from: Ben
  messages:
    - {text: "rat c4", means: "c4 rat"}
    - {text: "Guardian → F3", means: "f3 guardian"}
    - {text: "ill drop my monster on d5 🐲", means: "d5 monster"}
    - {text: "e2 with the lizard", means: "e2 lizard"}
    - {text: "crow, b5", means: "b5 crow"}
    - {text: "lizzard at c6", means: "c6 lizard"}
    - {text: "rats", is: chat}
    - {text: "guardian next to d3", is: unclear}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: c4 RSW"]
  from: Ben
  messages:
    - {text: "a3 blue square black", means: "a3 BSB"}
    - {text: "Green Triangle (white bg) - D1", means: "d1 GTW"}
    - {text: "RCB e2", means: "e2 RCB"}
    - {text: "ill put the red circle with black back on b4", means: "b4 RCB"}
    - {text: "a circle on a1", is: unclear}
    - {text: "no haps yet right", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ana
  messages:
    - {text: "X a8 lock", means: "X a8 lock"}
    - {text: "Board Y, B9, Open", means: "Y b9 open"}
    - {text: "one way door on x b9, the pass one", means: "X b9 pass"}
    - {text: "lock at d9 on the x board", means: "X d9 lock"}
    - {text: "ill open up a8 for myself", means: "Y a8 open"}
    - {text: "X lock", is: unclear}
    - {text: "sorry ben this is gonna hurt", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ben
  messages:
    - {text: "up", means: "up"}
    - {text: "Right.", means: "right"}
    - {text: "go up", means: "up"}
    - {text: "one step east", means: "right"}
    - {text: "moving north i guess", means: "up"}
    - {text: "to the right pls", means: "right"}
    - {text: "challenge", means: "challenge"}
    - {text: "hurry up ana", is: chat}
    - {text: "right so how does this work", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place", "Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge"]
  from: Ana
  messages:
    - {text: "rrruuuu", means: "r r r u u u u"}
    - {text: "right 3, up 4", means: "r r r u u u u"}
    - {text: "➡️➡️➡️⬆️⬆️⬆️⬆️", means: "r r r u u u u"}
    - {text: "he can still go r r r u u u u", means: "r r r u u u u"}
    - {text: "theres no path", means: "none"}
    - {text: "seriously a challenge already", is: chat}

- game: social-stratego
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8 🫡", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "Setup:\nflag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "heres mine! flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "how many pieces do i have", is: chat}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4"]
  from: Ana
  messages:
    - {text: "b7 b5", means: "b7 b5"}
    - {text: "Cat A7 -> A6", means: "a7 a6"}
    - {text: "d5 takes d4", means: "d5 d4"}
    - {text: "move my owl from e7 to e5 pls, staying safe", means: "e7 e5"}
    - {text: "eel two up", means: "g7 g5"}
    - {text: "ok attack with doe", means: "d5 d4"}
    - {text: "h7 to h5 i think", means: "h7 h5"}
    - {text: "no way thats the flag", is: chat}
    - {text: "advance someone", is: unclear}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4", "Ana: d5 d4"]
  from: Ana
  messages:
    - {text: "outnumbered", means: "outnumbered"}
    - {text: "Minus One for the attack", means: "minus one"}
    - {text: "go lphabet", means: "lphabet"}
    - {text: "lphabet!!!", means: "lphabet"}
    - {text: "attacking w outnumbered", means: "outnumbered"}
    - {text: "ugh bee", is: chat}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "J 180 1", means: "J 180 1"}
    - {text: "I flat, cols 3-6", means: "I 0 3"}
    - {text: "L rotated 90 at col 9", means: "L 90 9"}
    - {text: "square at 5", means: "O 0 5"}
    - {text: "t 270 col 2", means: "T 270 2"}
    - {text: "Z normal way starting column 4", means: "Z 0 4"}
    - {text: "T on the left", is: unclear}
    - {text: "swiss cheese incoming", is: chat}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: []
  from: Ana
  messages:
    - {text: "2", means: "2"}
    - {text: "I pick 3", means: "3"}
    - {text: "3!!", means: "3"}
    - {text: "make it two", means: "2"}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first"]
  from: Ana
  messages:
    - {text: "Keep", means: "keep"}
    - {text: "redraw knight", means: "redraw knight"}
    - {text: "ditch the bishop and the banner, keep the others", means: "redraw bishop banner"}
    - {text: "all good", means: "keep"}
    - {text: "ill mulligan rook only", means: "redraw rook"}
    - {text: "new hand please", means: "redraw pawn knight rook bishop banner"}
    - {text: "can i redraw twice", is: chat}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon banner a1", means: "summon banner a1"}
    - {text: "e2 e3, b2 b4", means: "e2 e3; b2 b4"}
    - {text: "Move pawn G6 to G8 (scores)", means: "g6 g8"}
    - {text: "rook x knight", means: "d4 f4"}
    - {text: "place pawn c2 and place banner d2", means: "summon pawn c2; summon banner d2"}
    - {text: "king to f3", means: "e2 f3"}
    - {text: "pay bishop, summon pawn at a2. then g6-g7", means: "summon pawn a2 pay bishop; g6 g7"}
    - {text: "alright, d4 takes f4 and b2 goes to b3. your move", means: "d4 f4; b2 b3"}
    - {text: "b pawn up two squares", means: "b2 b4"}
    - {text: "knight on g1 pls, use the rook and banner to pay", means: "summon knight g1 pay rook banner"}
    - {text: "i pass", means: "pass"}
    - {text: "ugh no good moves", is: chat}
    - {text: "my pawn is one away from scoring lol", is: chat}
    - {text: "summon something on c2", is: unclear}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: []
  from: Ben
  messages:
    - {text: "no trade", means: "pass"}
    - {text: "trade goliath lava", means: "trade goliath lava"}
    - {text: "Banner for Wizard please", means: "trade banner wizard"}
    - {text: "skip", means: "pass"}
    - {text: "is lava good", is: chat}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first"]
  from: Ana
  messages:
    - {text: "target 5", means: "target 5"}
    - {text: "7", means: "target 7"}
    - {text: "lets play to 6", means: "target 6"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5"]
  from: Ana
  messages:
    - {text: "3 travellers and 2 banners", means: "hand traveller traveller traveller banner banner"}
    - {text: "whats in the deck", is: chat}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5", "Ana: hand lava waygate traveller traveller banner", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon lava a1 a2", means: "summon lava a1 a2"}
    - {text: "Summon a Traveller on E2 and a Traveller on F2", means: "summon traveller e2; summon traveller f2"}
    - {text: "waygate b1", means: "summon waygate b1"}
    - {text: "rally!", means: "use rally"}
    - {text: "banner to d2, discard waygate", means: "summon banner d2 pay waygate"}
    - {text: "should i rally now or later", is: chat}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Tetranim", means: "tetranim"}
    - {text: "game 2", means: "geonim"}
    - {text: "i challenge ben to squava", means: "squava"}
    - {text: "Hap in a Row pls", means: "hap-in-a-row"}
    - {text: "the math one", means: "maths-matters"}
    - {text: "these all look hard", is: chat}

- game: indian-poker
  seed: example
  before: ["Ana: first", "Ana: raise 3"]
  from: Ben
  messages:
    - {text: "fold", means: "fold"}
    - {text: "I'll call", means: "call"}
    - {text: "raise 4", means: "raise 4"}
    - {text: "screw it, all in", means: "raise 16"}
    - {text: "im folding this one", means: "fold"}
    - {text: "sure, call", means: "call"}
    - {text: "bump it 2", means: "raise 2"}
    - {text: "nice raise", is: chat}
    - {text: "how many chips do i have", is: chat}

- game: indian-poker
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "raise 2", means: "raise 2"}
    - {text: "i bet 5", means: "raise 5"}
    - {text: "open with 1", means: "raise 1"}
    - {text: "lol your card", is: chat}

- game: black-and-white
  seed: example
  before: ["Ana: first", "Ana: 4"]
  from: Ben
  messages:
    - {text: "3", means: "3"}
    - {text: "I play 8", means: "8"}
    - {text: "my 1 tile", means: "1"}
    - {text: "six", means: "6"}
    - {text: "hmm 2 i think", means: "2"}
    - {text: "0-0 so far", is: chat}

- game: black-and-white-2
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "0", means: "0"}
    - {text: "ill bid 40", means: "40"}
    - {text: "11 this round", means: "11"}
    - {text: "put 7", means: "7"}
    - {text: "is 9 black or white", is: chat}

- game: gyul-hap
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "hap 2 5 8", means: "hap 2 5 8"}
    - {text: "Gyul", means: "gyul"}
    - {text: "3 6 9", means: "hap 3 6 9"}
    - {text: "i see one! 1 2 7", means: "hap 1 2 7"}
    - {text: "skip", means: "pass"}
    - {text: "my eyes", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "b3xb2", means: "b3 b2"}
    - {text: "King B4-A3", means: "b4 a3"}
    - {text: "general forward", means: "c4 c3"}
    - {text: "capture b2 with my man", means: "b3 b2"}
    - {text: "minister is stuck huh", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first", "Ana: b3 b2", "Ben: a1 a2"]
  from: Ana
  messages:
    - {text: "drop man b3", means: "drop man b3"}
    - {text: "man takes king", means: "b2 b1"}
    - {text: "ill drop him at a3", means: "drop man a3"}

- game: monorail
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "f7 se", means: "f7 es"}
    - {text: "i7 ew j7 ew k7 nw", means: "i7 ew, j7 ew, k7 nw"}
    - {text: "west-north curve on i7", means: "i7 nw"}
    - {text: "one straight at f7", means: "f7 ew"}
    - {text: "I declare impossible", means: "impossible"}
    - {text: "choo choo", is: chat}
    - {text: "curves on both ends", is: unclear}

- game: monorail
  seed: example
  before: ["Ana: first", "Ana: impossible"]
  from: Ben
  messages:
    - {text: "pass", means: "pass"}
    - {text: "ok you got me, cant do it", means: "pass"}
    - {text: "f7 ne; f6 se; g6 ew; h6 ew; i6 sw; i7 nw", means: "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 nw"}
