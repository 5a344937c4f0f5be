"""Victory in Choice, by Zero: a series over eight short games, each named by the loser of the last."""

from rules.games.victory_in_choice.series import VictoryInChoice

GAME = VictoryInChoice
