"""Hierarchy Matters, by Zero: set statues around battles, where strength wins unless there is a pair."""

from rules.games.hierarchy_matters.game import HierarchyMatters

GAME = HierarchyMatters
