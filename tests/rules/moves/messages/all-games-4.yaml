# Messages as players might type them, model-written and model-labelled.
# means: the one legal move. is: chat (no move is sent), or unclear (a fair host must ask).

- game: squava
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Ill take second", means: "second"}
    - {text: "first!", means: "first"}
    - {text: "ummm second i guess lol", means: "second"}
    - {text: "i want to open", means: "first"}
    - {text: "second guessing myself already", is: chat}
    - {text: "first pls, good luck ben", means: "first"}

- game: squava
  seed: example
  setup: {"board": ".....\n.....\n.....\n.....\n.....\n"}
  before: ["Ana: first", "Ana: c3", "Ben: d4", "Ana: b2"]
  from: Ben
  messages:
    - {text: "e3", means: "e3"}
    - {text: "forced... a1", means: "a1"}
    - {text: "okay a1, well played", means: "a1"}
    - {text: "My move: D2", means: "d2"}
    - {text: "c5 🙈", means: "c5"}
    - {text: "i was going to say e1 but no", is: chat}
    - {text: "b4 i forget, is it 90 secs", is: chat}
    - {text: "b5 instead of b4", means: "b5"}
    - {text: "a1 or e5 both block right", is: chat}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "c3 sq a1 c1 a3 c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "D5", means: "d5"}
    - {text: "stone at e2, not claiming", means: "e2"}
    - {text: "gotta stop that, d5", means: "d5"}
    - {text: "fair and square", is: chat}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "trap 48 49 50", means: "48 49 50"}
    - {text: "22", means: "triangle 22"}
    - {text: "diamond on 46/47", means: "46 47"}
    - {text: "hexagon please: 34 35 36 42 43 44", means: "34 35 36 42 43 44"}
    - {text: "lets shrink it a bit, 19 20", means: "19 20"}
    - {text: "45 seconds left??", is: chat}

- game: tetranim
  seed: example
  before: ["Ana: first", "Ana: L"]
  from: Ben
  messages:
    - {text: "S", means: "S"}
    - {text: "mine's the J", means: "J"}
    - {text: "ill grab O", means: "O"}
    - {text: "T_T", is: chat}
    - {text: "line piece", means: "I"}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: O", "Ana: Z"]
  from: Ben
  messages:
    - {text: "S h2 h3 i3 i4", means: "S h2 h3 i3 i4"}
    - {text: "O into the corner a9 a10 b9 b10", means: "O a9 a10 b9 b10"}
    - {text: "K9 K10 L9 L10.", means: "O k9 k10 l9 l10"}
    - {text: "no room for my L anywhere good", is: chat}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "blocker for me", means: "blocker"}
    - {text: "Placer", means: "placer"}
    - {text: "which one scores", is: chat}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "d3 d4 d5", means: "d3 d4 d5"}
    - {text: "c2, e2 and g2 thanks", means: "c2 e2 g2"}
    - {text: "corners! a1 g1 g7", means: "a1 g1 g7"}
    - {text: "d4 for sure and then idk", is: unclear}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "e4", means: "e4"}
    - {text: "ill block B5", means: "b5"}
    - {text: "guessing f6", means: "f6"}
    - {text: "shes too smart for this", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "1 19 24", means: "1 19 24"}
    - {text: "ok 7, 8, 30", means: "7 8 30"}
    - {text: "numbers: 2 / 16 / 21", means: "2 16 21"}
    - {text: "i hate maths", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22"]
  from: Ben
  messages:
    - {text: "27", means: "27"}
    - {text: "set it to 3", means: "3"}
    - {text: "35, have fun with that", means: "35"}
    - {text: "34 or 35", is: unclear}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22", "Ben: 31"]
  from: Ana
  messages:
    - {text: "22+7", means: "22+7"}
    - {text: "7 * 4 = 28, 3 off", means: "7*4"}
    - {text: "22+7+4 final", means: "22+7+4"}
    - {text: "twenty two plus seven", means: "22+7"}
    - {text: "so close to 31 argh", is: chat}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow"]
  from: Ben
  messages:
    - {text: "d5 lizard", means: "d5 lizard"}
    - {text: "Monster at C4", means: "c4 monster"}
    - {text: "sneaky rat on e4", means: "e4 rat"}
    - {text: "guardian b5 to protect the left", means: "b5 guardian"}
    - {text: "you monster", is: chat}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: c4 RSW"]
  from: Ben
  messages:
    - {text: "d2 green square black", means: "d2 GSB"}
    - {text: "BTW a5", means: "a5 BTW"}
    - {text: "blue circle, gray, at e3 pls", means: "e3 BCG"}
    - {text: "btw is a5 taken", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ana
  messages:
    - {text: "x d9 lock", means: "X d9 lock"}
    - {text: "Y - A8 - open", means: "Y a8 open"}
    - {text: "pass door on his board b9", means: "X b9 pass"}
    - {text: "lets lock x a8", means: "X a8 lock"}
    - {text: "hard pass on that idea", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ben
  messages:
    - {text: "up", means: "up"}
    - {text: "going right", means: "right"}
    - {text: "UP!!!", means: "up"}
    - {text: "i go east", means: "right"}
    - {text: "im down for anything", is: chat}
    - {text: "same as before", is: unclear}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place", "Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge"]
  from: Ana
  messages:
    - {text: "u r r r u u u", means: "u r r r u u u"}
    - {text: "3R 4U", means: "r r r u u u u"}
    - {text: "right three times, up four times", means: "r r r u u u u"}
    - {text: "cant find one, none", means: "none"}
    - {text: "lul", is: chat}

- game: social-stratego
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "final answer: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "where does the bomb go", is: chat}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4"]
  from: Ana
  messages:
    - {text: "g7 g5", means: "g7 g5"}
    - {text: "Owl e7 to e6", means: "e7 e6"}
    - {text: "doe attack d4!!", means: "d5 d4"}
    - {text: "bring the cat up to a5", means: "a7 a5"}
    - {text: "retreat doe to d7", means: "d5 d7"}
    - {text: "scared of d4 ngl", is: chat}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4", "Ana: d5 d4"]
  from: Ana
  messages:
    - {text: "Minus One", means: "minus one"}
    - {text: "lets try outnumbered", means: "outnumbered"}
    - {text: "lphabet i hope", means: "lphabet"}
    - {text: "one sec checking the wiki", is: chat}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "S 0 1", means: "S 0 1"}
    - {text: "J 90 in col 5", means: "J 90 5"}
    - {text: "long bar upright column 1", means: "I 90 1"}
    - {text: "O, columns 9-10", means: "O 0 9"}
    - {text: "T upside down at 2", means: "T 180 2"}
    - {text: "L", is: unclear}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: []
  from: Ana
  messages:
    - {text: "3", means: "3"}
    - {text: "ill go 2", means: "2"}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first"]
  from: Ana
  messages:
    - {text: "keep", means: "keep"}
    - {text: "redraw the rook and the banner", means: "redraw rook banner"}
    - {text: "sticking with these", means: "keep"}
    - {text: "mull bishop", means: "redraw bishop"}
    - {text: "pawn again ugh", is: chat}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon pawn h2; g6 g8", means: "summon pawn h2; g6 g8"}
    - {text: "D4 to F4", means: "d4 f4"}
    - {text: "summon bishop on f1, discarding banner", means: "summon bishop f1 pay banner"}
    - {text: "g pawn to g8, rook eats the knight", means: "g6 g8; d4 f4"}
    - {text: "king e3 and summon a banner at e1", means: "e2 e3; summon banner e1"}
    - {text: "just b2 b3 this turn", means: "b2 b3"}
    - {text: "gonna pass", means: "pass"}
    - {text: "nice knight", is: chat}
    - {text: "how far can a rook go", is: chat}
    - {text: "move something forward", is: unclear}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: []
  from: Ben
  messages:
    - {text: "pass", means: "pass"}
    - {text: "swap banner for wizard", means: "trade banner wizard"}
    - {text: "ill keep my deck as is", means: "pass"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first"]
  from: Ana
  messages:
    - {text: "4", means: "target 4"}
    - {text: "target is 6", means: "target 6"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5", "Ana: hand lava waygate traveller traveller banner", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon traveller c2", means: "summon traveller c2"}
    - {text: "lava at g1 h1", means: "summon lava g1 h1"}
    - {text: "use rally, summon waygate d2", means: "use rally; summon waygate d2"}
    - {text: "rally the troops lol", is: chat}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Line Control", means: "line-control"}
    - {text: "6", means: "hierarchy-matters"}
    - {text: "hmm tetranim sounds fun", means: "tetranim"}
    - {text: "i choose square up", means: "square-up"}
    - {text: "does it matter", is: chat}

- game: indian-poker
  seed: example
  before: ["Ana: first", "Ana: raise 3"]
  from: Ben
  messages:
    - {text: "call", means: "call"}
    - {text: "ill fold this time", means: "fold"}
    - {text: "raise you 6", means: "raise 6"}
    - {text: "i raise 2", means: "raise 2"}
    - {text: "call. show me", means: "call"}
    - {text: "fold already", is: chat}
    - {text: "my mom is calling brb", is: chat}

- game: black-and-white
  seed: example
  before: ["Ana: first", "Ana: 4"]
  from: Ben
  messages:
    - {text: "5", means: "5"}
    - {text: "tile 0", means: "0"}
    - {text: "ill burn my 1", means: "1"}
    - {text: "2 close", is: chat}

- game: black-and-white-2
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "25", means: "25"}
    - {text: "bid: 1", means: "1"}
    - {text: "going with 18", means: "18"}
    - {text: "100 percent bluffing", is: chat}

- game: gyul-hap
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "hap 4 5 6", means: "hap 4 5 6"}
    - {text: "gyul!!", means: "gyul"}
    - {text: "1, 3, 8", means: "hap 1 3 8"}
    - {text: "ill pass on this", means: "pass"}

- game: twelve-janggi
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "b4 c3", means: "b4 c3"}
    - {text: "man x man", means: "b3 b2"}
    - {text: "general to c3", means: "c4 c3"}
    - {text: "long live the king", is: chat}

- game: monorail
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "i7 ew", means: "i7 ew"}
    - {text: "f7 north east, f6 south east", means: "f7 ne, f6 se"}
    - {text: "straight on i7 and another on j7", means: "i7 ew, j7 ew"}
    - {text: "impossible!", means: "impossible"}
    - {text: "looks almost impossible ngl", is: chat}
