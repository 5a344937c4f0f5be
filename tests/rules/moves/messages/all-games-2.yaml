# Messages as players might type them, model-written and model-labelled.
# means: the one legal move. is: chat (no move is sent), or unclear (a fair host must ask).

- game: squava
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "id prefer going second tbh", means: "second"}
    - {text: "FIRST 🔥", means: "first"}
    - {text: "ana goes first (me)", means: "first"}
    - {text: "u can start", means: "second"}
    - {text: "does first have an advantage here", is: chat}
    - {text: "whichever is fine", is: unclear}
    - {text: "hang on a second", is: chat}

- game: squava
  seed: example
  setup: {"board": ".....\n.....\n.....\n.....\n.....\n"}
  before: ["Ana: first", "Ana: c3", "Ben: d4", "Ana: b2"]
  from: Ben
  messages:
    - {text: "a1 so she cant get the diagonal", means: "a1"}
    - {text: "aaaa this is stressful. e4", means: "e4"}
    - {text: "e2 for me", means: "e2"}
    - {text: "im taking b4, sorry ana", means: "b4"}
    - {text: "c4 wait thats bad, c5", means: "c5"}
    - {text: "top left", means: "a1"}
    - {text: "knew youd go b2", is: chat}
    - {text: "d2 d3", is: unclear}
    - {text: "**D2**", means: "d2"}
    - {text: "did my e4 go through", is: chat}
    - {text: "one left of c3", means: "b3"}

- game: square-up
  seed: example
  before: ["Ana: first", "Ana: a1", "Ben: e5", "Ana: a3", "Ben: d4", "Ana: c1", "Ben: e4"]
  from: Ana
  messages:
    - {text: "c3 - claiming square a1/a3/c1/c3", means: "c3 square a1 a3 c1 c3"}
    - {text: "c3 and i have a square", means: "c3 square"}
    - {text: "blocking him at d5", means: "d5"}
    - {text: "e3", means: "e3"}
    - {text: "he almost has one with d4 e4 e5", is: chat}
    - {text: "a2, gl", means: "a2"}

- game: geonim
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "trapezium: 48, 49, 50", means: "48 49 50"}
    - {text: "just 17", means: "triangle 17"}
    - {text: "the big hexagon 30 31 32 38 39 40", means: "30 31 32 38 39 40"}
    - {text: "8+9", means: "8 9"}
    - {text: "tri 44", means: "triangle 44"}
    - {text: "cant read the numbers near 20", is: chat}
    - {text: "dimond 46 47", means: "46 47"}
    - {text: "25 and whatever fits", is: unclear}

- game: tetranim
  seed: example
  before: ["Ana: first", "Ana: L"]
  from: Ben
  messages:
    - {text: "ooh can i have the T", means: "T"}
    - {text: "Z piece", means: "Z"}
    - {text: "straight one", means: "I"}
    - {text: "i pick O", means: "O"}
    - {text: "s", means: "S"}
    - {text: "i hate S pieces", is: chat}
    - {text: "whatever is left", is: unclear}

- game: tetranim
  seed: example
  before: ["Ana: second", "Ben: L", "Ana: J", "Ben: S", "Ana: I", "Ben: O", "Ana: Z"]
  from: Ben
  messages:
    - {text: "S on c8 d7 d8 e7", means: "S c8 d7 d8 e7"}
    - {text: "O piece covering a9, b9, a10 and b10 thanks", means: "O a9 a10 b9 b10"}
    - {text: "o k9-l10", means: "O k9 k10 l9 l10"}
    - {text: "c8 d8 d7 e7 (the S)", means: "S c8 d7 d8 e7"}
    - {text: "can pieces be mirrored", is: chat}
    - {text: "S somewhere around h3", is: unclear}

- game: line-control
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "blocking sounds fun, blocker", means: "blocker"}
    - {text: "Placer first please", means: "placer"}
    - {text: "ben can block", means: "placer"}
    - {text: "no clue which is better", is: chat}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ana
  messages:
    - {text: "c4, d4, e4", means: "c4 d4 e4"}
    - {text: "the diagonal a1 b2 c3", means: "a1 b2 c3"}
    - {text: "b2 f6 d4 actually swap d4 for d5", means: "b2 f6 d5"}
    - {text: "g1/g2/g3", means: "g1 g2 g3"}
    - {text: "three cells right?", is: chat}
    - {text: "e5 e6", is: unclear}

- game: line-control
  seed: example
  before: ["Ana: placer"]
  from: Ben
  messages:
    - {text: "D5", means: "d5"}
    - {text: "i think shes going for the centre so d4", means: "d4"}
    - {text: "ill cover c and 6", means: "c6"}
    - {text: "row d", is: unclear}
    - {text: "b2 ty", means: "b2"}

- game: maths-matters
  seed: example
  before: ["Ana: solver"]
  from: Ana
  messages:
    - {text: "2 18 35", means: "2 18 35"}
    - {text: "taking 5, 10 and 25", means: "5 10 25"}
    - {text: "mine are 3 6 and 31", means: "3 6 31"}
    - {text: "one, two, three", means: "1 2 3"}
    - {text: "i only have 30s??", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22"]
  from: Ben
  messages:
    - {text: "29", means: "29"}
    - {text: "ur target is 36", means: "36"}
    - {text: "17 should be hard", means: "17"}
    - {text: "go for 2", means: "2"}
    - {text: "i think 7 is missing", is: chat}

- game: maths-matters
  seed: example
  before: ["Ana: solver", "Ana: 4 7 22", "Ben: 31"]
  from: Ana
  messages:
    - {text: "4*7", means: "4*7"}
    - {text: "22+7+4=33", means: "22+7+4"}
    - {text: "7 + 22, cant do better", means: "7+22"}
    - {text: "22 - 4 + 7", means: "22-4+7"}
    - {text: "seven times four", means: "7*4"}
    - {text: "just 22", means: "22"}
    - {text: "ugh 31 is prime", is: chat}
    - {text: "22+7 or 22+7+4 same distance", is: unclear}
    - {text: "4 x 7 = 28 😭", means: "4*7"}

- game: hierarchy-matters
  seed: example
  before: ["Ana: first", "Ana: d3 crow"]
  from: Ben
  messages:
    - {text: "c4 guardian", means: "c4 guardian"}
    - {text: "monster goes to e4", means: "e4 monster"}
    - {text: "🦎 b5", means: "b5 lizard"}
    - {text: "5 on d5", means: "d5 monster"}
    - {text: "why is there a crow on d3", is: chat}
    - {text: "rat or lizard on c2", is: unclear}

- game: hap-in-a-row
  seed: example
  before: ["Ana: first", "Ana: c4 RSW"]
  from: Ben
  messages:
    - {text: "GTB at a1", means: "a1 GTB"}
    - {text: "a blue circle w/ grey background at d2", means: "d2 BCG"}
    - {text: "e5 red, triangle, white", means: "e5 RTW"}
    - {text: "white background green square, b3, no claim", means: "b3 GSW"}
    - {text: "blue on e3", is: unclear}
    - {text: "is grey the same as gray", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ana
  messages:
    - {text: "Y a8 open", means: "Y a8 open"}
    - {text: "Lock on X at B9 😈", means: "X b9 lock"}
    - {text: "x / d7 / pass", means: "X d7 pass"}
    - {text: "locked door, his side, a8", means: "X a8 lock"}
    - {text: "b9 lock", is: unclear}
    - {text: "which board is mine again", is: chat}
    - {text: "open b9 on my own board", means: "Y b9 open"}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place"]
  from: Ben
  messages:
    - {text: "right", means: "right"}
    - {text: "moving right this round", means: "right"}
    - {text: "⬆️", means: "up"}
    - {text: "East", means: "right"}
    - {text: "ill head up", means: "up"}
    - {text: "up, hopefully its not locked", means: "up"}
    - {text: "ugh im so behind", is: chat}
    - {text: "right or up", is: unclear}
    - {text: "you left me no choice", is: chat}
    - {text: "sup", is: chat}

- game: doors-from-failure
  seed: example
  setup: {"walls": ["A2", "C4", "C8", "E2", "F5"]}
  before: ["Ana: place", "Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge"]
  from: Ana
  messages:
    - {text: "R R U R U U U", means: "r r u r u u u"}
    - {text: "right, right, right, up, up, up, up", means: "r r r u u u u"}
    - {text: "go right three times and then up four times", means: "r r r u u u u"}
    - {text: "you got me, no route", means: "none"}
    - {text: "hold up let me trace it", is: chat}

- game: social-stratego
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "my army -> flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "```flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8```", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "Front: Cat Fox Hen Doe Owl Yak Eel Jay\nBack: flag bomb Gnu Koi Bee - Ram Ant", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "flag a8 bomb b8 cat a7 fox b7 hen c7 doe d7 owl e7 yak f7 eel g7 jay h7 gnu c8 koi d8 bee e8 ram g8 ant h8 sorry that took forever", means: "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"}
    - {text: "working on it, flag is going in a corner", is: chat}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4"]
  from: Ana
  messages:
    - {text: "e7-e6", means: "e7 e6"}
    - {text: "attack his d4 with my doe", means: "d5 d4"}
    - {text: "jay to h5 please", means: "h7 h5"}
    - {text: "move b7 to b6", means: "b7 b6"}
    - {text: "doe sidesteps to e5", means: "d5 e5"}
    - {text: "charge! d5 d4", means: "d5 d4"}
    - {text: "pull doe back one", means: "d5 d6"}
    - {text: "is c5 water", is: chat}
    - {text: "that thing on d4 scares me", is: chat}
    - {text: "forward 2", is: unclear}

- game: social-stratego
  seed: example
  before: ["Ana: flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8", "Ben: Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Bee d2, Cat e2, Hen f2, bomb g2, Jay h2", "Ana: d7 d5", "Ben: d2 d4", "Ana: d5 d4"]
  from: Ana
  messages:
    - {text: "minus one", means: "minus one"}
    - {text: "I choose Outnumbered.", means: "outnumbered"}
    - {text: "doe was good at lphabet so that", means: "lphabet"}
    - {text: "use lphabet", means: "lphabet"}
    - {text: "im so outnumbered lol", is: chat}
    - {text: "whichever is lowest", is: unclear}

- game: cheese-hole
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "Z 90 2", means: "Z 90 2"}
    - {text: "T pointing down, columns 4-6", means: "T 180 4"}
    - {text: "vertical I in the last column", means: "I 90 10"}
    - {text: "O 0 1", means: "O 0 1"}
    - {text: "L piece 180 degrees col 6", means: "L 180 6"}
    - {text: "box in the left corner", means: "O 0 1"}
    - {text: "how does J rotate", is: chat}
    - {text: "S in the middle", is: unclear}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: []
  from: Ana
  messages:
    - {text: "3", means: "3"}
    - {text: "2 for a quick game", means: "2"}
    - {text: "ok 3", means: "3"}
    - {text: "what does the number do", is: chat}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first"]
  from: Ana
  messages:
    - {text: "ill keep", means: "keep"}
    - {text: "mulligan rook and bishop", means: "redraw rook bishop"}
    - {text: "redraw everything except the pawn", means: "redraw knight rook bishop banner"}
    - {text: "hand looks fine", means: "keep"}
    - {text: "send back the knight", means: "redraw knight"}
    - {text: "Redraw: Banner", means: "redraw banner"}
    - {text: "is a rook any good early", is: chat}
    - {text: "bishop", is: unclear}

- game: playthings
  seed: example
  setup: {"stack": {"dmo": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"], "ec": ["pawn", "knight", "rook", "bishop", "banner", "pawn", "king", "captain", "ravine", "jester", "pawn", "knight", "goliath", "bandit", "wizard", "rook", "bishop", "banner", "ravine", "guardian"]}, "position": {"dmo": {"b2": "pawn", "g6": "pawn", "d4": "rook", "e2": "king"}, "ec": {"f4": "knight", "c7": "banner", "h7": "pawn"}}}
  before: ["Ana: 2", "Ben: 3", "Ana: first", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "g6 g8", means: "g6 g8"}
    - {text: "d4xf4", means: "d4 f4"}
    - {text: "Summon Pawn at A2 (discarding Banner)", means: "summon pawn a2 pay banner"}
    - {text: "rook captures his knight on f4, then b2 to b4", means: "d4 f4; b2 b4"}
    - {text: "pawn b2 → b3\nking e2 → d3", means: "b2 b3; e2 d3"}
    - {text: "ill play a banner on h1 and move the king to e3", means: "summon banner h1; e2 e3"}
    - {text: "move g6 up 2 to score", means: "g6 g8"}
    - {text: "skip my turn", means: "pass"}
    - {text: "- summon pawn f2\n- move rook d4 to d5\nthats it", means: "summon pawn f2; d4 d5"}
    - {text: "take h7 with the pawn", means: "g6 h7"}
    - {text: "wait whats my knight cost", is: chat}
    - {text: "youre gonna take my rook arent you", is: chat}
    - {text: "move both pawns", is: unclear}
    - {text: "b2-b4 & g6-g7", means: "b2 b4; g6 g7"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: []
  from: Ben
  messages:
    - {text: "Pass.", means: "pass"}
    - {text: "banner -> wizard", means: "trade banner wizard"}
    - {text: "id like to swap a goliath for a second lava", means: "trade goliath lava"}
    - {text: "no thanks, deck is fine", means: "pass"}
    - {text: "trade something for lava", is: unclear}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first"]
  from: Ana
  messages:
    - {text: "Target: 7", means: "target 7"}
    - {text: "5 points", means: "target 5"}
    - {text: "short game, 4", means: "target 4"}
    - {text: "is 7 the max", is: chat}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5"]
  from: Ana
  messages:
    - {text: "hand: lava, banner, banner, wizard, seesaw", means: "hand lava banner banner wizard seesaw"}
    - {text: "ill start with both waygates, lava, a traveller and the jester", means: "hand waygate waygate lava traveller jester"}
    - {text: "pass", means: "pass"}

- game: playthings-final
  seed: example
  setup: {"items": {"dmo": ["starter", "rally"], "ec": ["trade", "rewind"]}}
  before: ["Ben: pass", "Ana: first", "Ana: target 5", "Ana: hand lava waygate traveller traveller banner", "Ana: keep", "Ben: keep"]
  from: Ana
  messages:
    - {text: "summon traveller a2, summon traveller b2", means: "summon traveller a2; summon traveller b2"}
    - {text: "lava across c1 and d1", means: "summon lava c1 d1"}
    - {text: "I use my rally", means: "use rally"}
    - {text: "gate on f2", means: "summon waygate f2"}
    - {text: "summon banner h2 paying traveller", means: "summon banner h2 pay traveller"}
    - {text: "how do the gates work", is: chat}

- game: victory-in-choice
  seed: example
  before: []
  from: Ana
  messages:
    - {text: "Geonim", means: "geonim"}
    - {text: "number 7", means: "squava"}
    - {text: "im going with hierarchy", means: "hierarchy-matters"}
    - {text: "maths!!", means: "maths-matters"}
    - {text: "the one with the statues", means: "hierarchy-matters"}
    - {text: "never played tetranim", is: chat}
    - {text: "4 or 7", is: unclear}

- game: indian-poker
  seed: example
  before: ["Ana: first", "Ana: raise 3"]
  from: Ben
  messages:
    - {text: "Call", means: "call"}
    - {text: "i fold", means: "fold"}
    - {text: "ill see your 3 and raise 3 more", means: "raise 3"}
    - {text: "calling", means: "call"}
    - {text: "not worth it, fold", means: "fold"}
    - {text: "raise by 10", means: "raise 10"}
    - {text: "ALL IN", means: "raise 16"}
    - {text: "match", means: "call"}
    - {text: "dont make me fold", is: chat}
    - {text: "3 chips thats bold", is: chat}
    - {text: "why would you raise", is: chat}

- game: indian-poker
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "raise 3", means: "raise 3"}
    - {text: "1 chip", means: "raise 1"}
    - {text: "start with 2", means: "raise 2"}
    - {text: "you have a great card btw", is: chat}

- game: black-and-white
  seed: example
  before: ["Ana: first", "Ana: 4"]
  from: Ben
  messages:
    - {text: "0", means: "0"}
    - {text: "8 pls", means: "8"}
    - {text: "going with 6", means: "6"}
    - {text: "playing 1 this round", means: "1"}
    - {text: "was that a 4", is: chat}
    - {text: "my highest", means: "8"}

- game: black-and-white-2
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "33", means: "33"}
    - {text: "i bid 9", means: "9"}
    - {text: "10 pts", means: "10"}
    - {text: "zero lol", means: "0"}
    - {text: "so 9 rounds total", is: chat}
    - {text: "half", is: unclear}

- game: gyul-hap
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "Hap 3 5 7", means: "hap 3 5 7"}
    - {text: "GYUL!", means: "gyul"}
    - {text: "hap: 1-4-8", means: "hap 1 4 8"}
    - {text: "pretty sure its gyul", means: "gyul"}
    - {text: "pass for now", means: "pass"}
    - {text: "3 and 5 look the same to me", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "c4 c3", means: "c4 c3"}
    - {text: "Man B3 captures B2", means: "b3 b2"}
    - {text: "king to c3", means: "b4 c3"}
    - {text: "push the man", means: "b3 b2"}
    - {text: "take his man", means: "b3 b2"}
    - {text: "can the king go backwards", is: chat}

- game: twelve-janggi
  seed: example
  before: ["Ana: first", "Ana: b3 b2", "Ben: a1 a2"]
  from: Ana
  messages:
    - {text: "drop the man on a3", means: "drop man a3"}
    - {text: "b2 b1 gg", means: "b2 b1"}
    - {text: "man drop at c2", means: "drop man c2"}
    - {text: "checkmate i think", is: chat}

- game: monorail
  seed: example
  before: ["Ana: first"]
  from: Ana
  messages:
    - {text: "i7 nw, i6 sw", means: "i7 nw, i6 sw"}
    - {text: "f7 ─", means: "f7 ew"}
    - {text: "horizontal tiles on i7 and j7", means: "i7 ew, j7 ew"}
    - {text: "i7 bend from west to south", means: "i7 sw"}
    - {text: "Impossible.", means: "impossible"}
    - {text: "pretty sure this cant be finished, impossible", means: "impossible"}
    - {text: "nothing is impossible", is: chat}
    - {text: "two straights above the station", means: "g6 ew, h6 ew"}

- game: monorail
  seed: example
  before: ["Ana: first", "Ana: impossible"]
  from: Ben
  messages:
    - {text: "i give up", means: "pass"}
    - {text: "F7 NE\nF6 SE\nG6 EW\nH6 EW\nI6 SW\nI7 NW", means: "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 nw"}
    - {text: "give me a minute to draw it", is: chat}
