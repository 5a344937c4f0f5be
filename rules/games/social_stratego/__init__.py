"""Social Stratego, by Sam: hidden armies of the season's cast, who fight with their placements in past minigames."""

from rules.games.social_stratego.game import SocialStratego

GAME = SocialStratego
