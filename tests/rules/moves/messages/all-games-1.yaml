# Messages as players might type them, model-written and model-labelled.
# means: the one legal move. is: chat (no move is sent), or unclear (a fair host must ask).

- game: squava
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Second.", means: "second"}
    - {text: "ill go first", means: "first"}
    - {text: "hmm ok i think ill let ben open", means: "second"}
    - {text: "1st pls", means: "first"}
    - {text: "first??", is: unclear}
    - {text: "just a second", is: chat}
    - {text: "ladies first haha", is: chat}
    - {text: "ben first", means: "second"}

- game: squava
  seed: example
  setup: {"board": ".....\n.....\n.....\n.....\n.....\n"}
  before: ["Ana: first", "Ana: c3", "Ben: d4", "Ana: b2"]
  from: Ben
  messages:
    - {text: "e1", means: "e1"}
    - {text: "B4!", means: "b4"}
    - {text: "ugh fine a1", means: "a1"}
    - {text: "gotta block, a1", means: "a1"}
    - {text: "putting mine on d2", means: "d2"}
    - {text: "wait is b2 hers", is: chat}
    - {text: "c2 ig", means: "c2"}
    - {text: "oof c3 was a good one", is: chat}
    - {text: "d3 or c4 i cant decide", is: unclear}
    - {text: "a5 (final answer)", means: "a5"}
    - {text: "2 mins pls my cat is on the keyboard", is: chat}
    - {text: "E-2", means: "e2"}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "c3 square a1 a3 c1 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "C3 and thats a square! a1 c1 a3 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "d5 to stop his square", means: "d5"}
    - {text: "b2", means: "b2"}
    - {text: "back to square one lol", is: chat}
    - {text: "i see a square coming on d5 👀", is: chat}
    - {text: "placing at b4, nothing to claim", means: "b4"}
    - {text: "somewhere in column b", is: unclear}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "diamond 8 9", means: "8 9"}
    - {text: "29", means: "triangle 29"}
    - {text: "hex on 11 12 13 21 22 23", means: "11 12 13 21 22 23"}
    - {text: "ill fill in 48, 49 & 50", means: "48 49 50"}
    - {text: "small triangle at 7 for now", means: "triangle 7"}
    - {text: "there are 50 of these??", is: chat}
    - {text: "rhombus over 5 and 6 ty", means: "5 6"}
    - {text: "a hexagon", is: unclear}

- game: tetranim
  seed: example
  before: ["Ana: first", "Ana: L"]
  from: Ben
  messages:
    - {text: "T", means: "T"}
    - {text: "ill have the S piece", means: "S"}
    - {text: "O pls", means: "O"}
    - {text: "damn i wanted L", is: chat}
    - {text: "zigzag one", is: unclear}
    - {text: "taking I", means: "I"}
    - {text: "i need a sec", is: chat}
    - {text: "J for me", means: "J"}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: O", "Ana: Z"]
  from: Ben
  messages:
    - {text: "O a9 a10 b9 b10", means: "O a9 a10 b9 b10"}
    - {text: "S: h2, h3, i3, i4", means: "S h2 h3 i3 i4"}
    - {text: "my square goes k9 k10 l9 l10", means: "O k9 k10 l9 l10"}
    - {text: "O in the corner", is: unclear}
    - {text: "this board is huge", is: chat}
    - {text: "k9 l9 k10 l10", means: "O k9 k10 l9 l10"}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Blocker", means: "blocker"}
    - {text: "i wanna place", means: "placer"}
    - {text: "ill be the blocker ty", means: "blocker"}
    - {text: "whats a placer", is: chat}
    - {text: "placer i suppose", means: "placer"}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "a1 c3 e5", means: "a1 c3 e5"}
    - {text: "my three: b2, d4, f6", means: "b2 d4 f6"}
    - {text: "D4 D5 D6 🙏", means: "d4 d5 d6"}
    - {text: "going for c2 c3 and g7 this round", means: "c2 c3 g7"}
    - {text: "d4 and two others", is: unclear}
    - {text: "d4 is so obvious", is: chat}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "d4", means: "d4"}
    - {text: "block row 4 and column C", means: "c4"}
    - {text: "blocking f2", means: "f2"}
    - {text: "col e, row 5", means: "e5"}
    - {text: "shes def going middle", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "3, 14, 27", means: "3 14 27"}
    - {text: "ill take 1 2 and 36", means: "1 2 36"}
    - {text: "gimme 6 12 18", means: "6 12 18"}
    - {text: "9 10", is: unclear}
    - {text: "30 seconds is nothing wtf", is: chat}
    - {text: "11/13/17", means: "11 13 17"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22"]
  from: Ben
  messages:
    - {text: "35", means: "35"}
    - {text: "target: 13", means: "13"}
    - {text: "lets say 19", means: "19"}
    - {text: "make her hit 1", means: "1"}
    - {text: "no idea whats missing", is: chat}
    - {text: "uhh 33!", means: "33"}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22", "Ben: 31"]
  from: Ana
  messages:
    - {text: "22+7+4", means: "22+7+4"}
    - {text: "22 + 7 = 29", means: "22+7"}
    - {text: "7x4", means: "7*4"}
    - {text: "4*7, closest i can get", means: "4*7"}
    - {text: "22 plus 7", means: "22+7"}
    - {text: "i got 22+7+4=33 so off by 2", means: "22+7+4"}
    - {text: "31 is impossible", is: chat}
    - {text: "(22+7)+4", is: unclear}
    - {text: "ans: 22+4+7", means: "22+4+7"}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow"]
  from: Ben
  messages:
    - {text: "monster d5", means: "d5 monster"}
    - {text: "Lizard on F5", means: "f5 lizard"}
    - {text: "ill stick the rat at c2", means: "c2 rat"}
    - {text: "guardain e2", means: "e2 guardian"}
    - {text: "rat beats monster right", is: chat}
    - {text: "my crow", is: unclear}
    - {text: "b3 - lizard", means: "b3 lizard"}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: c4 RSW"]
  from: Ben
  messages:
    - {text: "b2 green circle white", means: "b2 GCW"}
    - {text: "blue triangle on black, e1", means: "e1 BTB"}
    - {text: "d3: RCG", means: "d3 RCG"}
    - {text: "lemme do the grey bg red triangle in a5", means: "a5 RTG"}
    - {text: "green square c3", is: unclear}
    - {text: "so many colours 😵", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ana
  messages:
    - {text: "X b3 lock", means: "X b3 lock"}
    - {text: "lock, board X, B9", means: "X b9 lock"}
    - {text: "open door at a8 on Y", means: "Y a8 open"}
    - {text: "im locking b9 on bens board", means: "X b9 lock"}
    - {text: "pass door X d7 pls", means: "X d7 pass"}
    - {text: "put a pass on mine at b5", means: "Y b5 pass"}
    - {text: "lock him in", is: unclear}
    - {text: "is this channel private", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ben
  messages:
    - {text: "Up", means: "up"}
    - {text: "right pls", means: "right"}
    - {text: "i move up", means: "up"}
    - {text: "lets try right", means: "right"}
    - {text: "north!", means: "up"}
    - {text: "ok up it is", means: "up"}
    - {text: "alright", is: chat}
    - {text: "my wifi is down", is: chat}
    - {text: "how much time left", is: chat}
    - {text: "R", means: "right"}
    - {text: "not sure whats up with the picture", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place", "Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge"]
  from: Ana
  messages:
    - {text: "r r r u u u u", means: "r r r u u u u"}
    - {text: "right x3, up x4", means: "r r r u u u u"}
    - {text: "RRRUUUU", means: "r r r u u u u"}
    - {text: "easy, 3 right then 4 up", means: "r r r u u u u"}
    - {text: "none", means: "none"}
    - {text: "i dont see one", means: "none"}
    - {text: "wait what am i supposed to do", is: chat}

- game: social-stratego
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "ok here goes: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "A8 flag\nB8 bomb\nA7 cat\nB7 fox\nC7 hen\nD7 doe\nE7 owl\nF7 yak\nG7 eel\nH7 jay\nC8 gnu\nD8 koi\nE8 bee\nG8 ram\nH8 ant", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8. hope thats right!", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "can i put the flag in the front row", is: chat}
    - {text: "just randomise it for me", is: unclear}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4"]
  from: Ana
  messages:
    - {text: "a7 a5", means: "a7 a5"}
    - {text: "Fox to B5", means: "b7 b5"}
    - {text: "d5 attacks d4", means: "d5 d4"}
    - {text: "send the owl up 2", means: "e7 e5"}
    - {text: "doe backs off to d6", means: "d5 d6"}
    - {text: "lets fight, doe into d4", means: "d5 d4"}
    - {text: "G7 → G6", means: "g7 g6"}
    - {text: "d4 better not be the bomb", is: chat}
    - {text: "move jay", is: unclear}
    - {text: "hen c7-c6", means: "c7 c6"}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4", "Ana: d5 d4"]
  from: Ana
  messages:
    - {text: "Lphabet", means: "lphabet"}
    - {text: "outnumbered pls", means: "outnumbered"}
    - {text: "ill go with minus one", means: "minus one"}
    - {text: "minus1", means: "minus one"}
    - {text: "uhh outnumberd i think", means: "outnumbered"}
    - {text: "what did doe get in lphabet", is: chat}
    - {text: "the second one", is: unclear}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "T 0 4", means: "T 0 4"}
    - {text: "I, 90, col 1", means: "I 90 1"}
    - {text: "O at column 9", means: "O 0 9"}
    - {text: "J rotated 270 in column 3", means: "J 270 3"}
    - {text: "flat line on the far left", means: "I 0 1"}
    - {text: "drop L at 5", is: unclear}
    - {text: "big L for me lol", is: chat}
    - {text: "S piece, no rotation, column 7", means: "S 0 7"}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: []
  from: Ana
  messages:
    - {text: "2", means: "2"}
    - {text: "three", means: "3"}
    - {text: "ill say 2", means: "2"}
    - {text: "2 or 3?", is: chat}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first"]
  from: Ana
  messages:
    - {text: "keep", means: "keep"}
    - {text: "Keep all", means: "keep"}
    - {text: "redraw bishop, banner", means: "redraw bishop banner"}
    - {text: "swap out the rook pls", means: "redraw rook"}
    - {text: "ill keep these thanks", means: "keep"}
    - {text: "toss knight and bishop", means: "redraw knight bishop"}
    - {text: "this hand is garbage", is: chat}
    - {text: "keep pawn + banner, mull the other three", means: "redraw knight rook bishop"}
    - {text: "no redraws for me", means: "keep"}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "b2 b4", means: "b2 b4"}
    - {text: "summon pawn c2; b2 b3", means: "summon pawn c2; b2 b3"}
    - {text: "g6 to g8", means: "g6 g8"}
    - {text: "Rook d4 takes f4", means: "d4 f4"}
    - {text: "pawn g6 captures h7 and scores", means: "g6 h7 score"}
    - {text: "1. Summon Banner on A1\n2. Move King E2 to E3", means: "summon banner a1; e2 e3"}
    - {text: "ill take the knight with my rook", means: "d4 f4"}
    - {text: "summon a knight at c1 (discard bishop + banner)", means: "summon knight c1 pay bishop banner"}
    - {text: "king up one, and put a pawn on h2", means: "e2 e3; summon pawn h2"}
    - {text: "pass", means: "pass"}
    - {text: "run the g pawn in for the point", means: "g6 g8"}
    - {text: "ok so first b2->b4, then summon bishop f1, thats all", means: "b2 b4; summon bishop f1"}
    - {text: "that knight on f4 is annoying", is: chat}
    - {text: "can my rook take f4", is: chat}
    - {text: "summon rook", is: unclear}
    - {text: "I discard Rook to move my Rook from D4 to D6", means: "d4 d6 pay rook"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: []
  from: Ben
  messages:
    - {text: "pass", means: "pass"}
    - {text: "trade banner for wizard", means: "trade banner wizard"}
    - {text: "nah im not trading", means: "pass"}
    - {text: "turn one of my banners into a wizard", means: "trade banner wizard"}
    - {text: "which cards are worth 1", is: chat}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first"]
  from: Ana
  messages:
    - {text: "6", means: "target 6"}
    - {text: "target 4", means: "target 4"}
    - {text: "first to 5", means: "target 5"}
    - {text: "lets make it 7 points", means: "target 7"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5"]
  from: Ana
  messages:
    - {text: "lava, waygate, waygate, traveller, banner", means: "hand lava waygate waygate traveller banner"}
    - {text: "i want 2 travellers, a wizard, seesaw and lava", means: "hand traveller traveller wizard seesaw lava"}
    - {text: "just give me random", means: "pass"}
    - {text: "all the good ones", is: unclear}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5", "Ana: hand lava waygate traveller traveller banner", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon lava d1 d2", means: "summon lava d1 d2"}
    - {text: "use rally", means: "use rally"}
    - {text: "travellers on a2 and b2", means: "summon traveller a2; summon traveller b2"}
    - {text: "Summon WayGate at C2", means: "summon waygate c2"}
    - {text: "popping my rally, then banner on e2", means: "use rally; summon banner e2"}
    - {text: "the floor is lava", is: chat}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Squava", means: "squava"}
    - {text: "3", means: "tetranim"}
    - {text: "lets do line control", means: "line-control"}
    - {text: "i pick hap in a row", means: "hap-in-a-row"}
    - {text: "#5", means: "maths-matters"}
    - {text: "definitely not geonim", is: chat}
    - {text: "square up!!", means: "square-up"}

- game: indian-poker
  seed: example
  before: ["Ana: first", "Ana: raise 3"]
  from: Ben
  messages:
    - {text: "call", means: "call"}
    - {text: "Fold.", means: "fold"}
    - {text: "raise 5", means: "raise 5"}
    - {text: "i call", means: "call"}
    - {text: "ok ill call that", means: "call"}
    - {text: "yeah no, folding", means: "fold"}
    - {text: "all in baby", means: "raise 16"}
    - {text: "reraise by 2", means: "raise 2"}
    - {text: "good call", is: chat}
    - {text: "ur bluffing", is: chat}
    - {text: "you should fold ana", is: chat}
    - {text: "tough call", is: chat}

- game: indian-poker
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "bet 2", means: "raise 2"}
    - {text: "raise 1", means: "raise 1"}
    - {text: "ill put in 4 chips", means: "raise 4"}
    - {text: "nice 10 you got there", is: chat}

- game: black-and-white
  seed: example
  before: ["Ana: first", "Ana: 4"]
  from: Ben
  messages:
    - {text: "7", means: "7"}
    - {text: "ill play my 0", means: "0"}
    - {text: "the 5", means: "5"}
    - {text: "tile 3 pls", means: "3"}
    - {text: "black huh", is: chat}
    - {text: "brb 2 min", is: chat}
    - {text: "a white one", is: unclear}

- game: black-and-white-2
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "12", means: "12"}
    - {text: "bid 0", means: "0"}
    - {text: "ill spend 21", means: "21"}
    - {text: "15 points", means: "15"}
    - {text: "99 problems", is: chat}
    - {text: "twenty", means: "20"}

- game: gyul-hap
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "gyul", means: "gyul"}
    - {text: "hap 1 5 9", means: "hap 1 5 9"}
    - {text: "2,4,7 hap!", means: "hap 2 4 7"}
    - {text: "pass", means: "pass"}
    - {text: "i got nothing, pass", means: "pass"}
    - {text: "these colours are awful", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "b3 b2", means: "b3 b2"}
    - {text: "man takes b2", means: "b3 b2"}
    - {text: "general c4 to c3", means: "c4 c3"}
    - {text: "king diagonal to a3", means: "b4 a3"}
    - {text: "move the general up", means: "c4 c3"}
    - {text: "oh man", is: chat}
    - {text: "which one is the minister", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first", "Ana: b3 b2", "Ben: a1 a2"]
  from: Ana
  messages:
    - {text: "drop man b3", means: "drop man b3"}
    - {text: "place my captured man on c3", means: "drop man c3"}
    - {text: "b2xb1", means: "b2 b1"}
    - {text: "take the king!!", means: "b2 b1"}

- game: monorail
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "f7 ne", means: "f7 ne"}
    - {text: "i7 ew, j7 nw", means: "i7 ew, j7 nw"}
    - {text: "straight piece on i7", means: "i7 ew"}
    - {text: "F7: east-south", means: "f7 es"}
    - {text: "impossible", means: "impossible"}
    - {text: "im calling impossible", means: "impossible"}
    - {text: "this game is impossible to read", is: chat}
    - {text: "curve at f7 going up", means: "f7 ne"}
    - {text: "corner on i7", is: unclear}

- game: monorail
  seed: example
  before: ["Ana: first", "Ana: impossible"]
  from: Ben
  messages:
    - {text: "pass", means: "pass"}
    - {text: "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 nw", means: "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 nw"}
    - {text: "lol what. f7 ne f6 es g6 ew h6 ew i6 sw i7 nw, easy", means: "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 nw"}
    - {text: "impossible??", is: chat}
