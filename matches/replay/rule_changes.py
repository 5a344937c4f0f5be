"""What a change of setup in mid-match means for the players."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from matches.replay.timeline import Moment, Timeline
from rules import catalogue
from rules.rulebook import shown
from rules.setup import announcement, with_added_keys


class RuleChange(NamedTuple):
    texts: Sequence[str] = ()
    is_announcement: bool = False
    """Whether the rules themselves let the host make this change, so that it corrects nothing."""


def rule_change(timeline: Timeline, before: Moment, after: Moment) -> RuleChange:
    if before.setup is after.setup or timeline.text_only:
        return RuleChange()
    model = catalogue.game_class(after.script or timeline.game_id).setup_model()
    old, new = (with_added_keys(model, timeline.public_setup(moment)) for moment in (before, after))
    changed = {key: value for key, value in new.items() if value != old.get(key)}
    announced = [announcement(model.options()[key], value) for key, value in changed.items()]
    if announced and all(announced):
        return RuleChange(announced, is_announcement=True)
    old_rules = _rule_texts(timeline, before)
    new_rules = [text for text in _rule_texts(timeline, after) if text not in old_rules]
    numbers = [f"{key} is {shown(value)}." for key, value in changed.items() if isinstance(value, int | None)]
    return RuleChange([f"Now in force: {text}" for text in new_rules or numbers])


def _rule_texts(timeline: Timeline, moment: Moment) -> list[str]:
    return [rule.text for page in timeline.pages(moment).values() for rule in page.rules]
