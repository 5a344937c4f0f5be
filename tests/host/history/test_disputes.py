"""What the loser, and a host who corrects, are told."""

from matches.examples import example


def playthings(new_session, count):
    shipped = example("playthings")
    return new_session("playthings", *shipped.lines[:count], "/posted", setup=shipped.setup, seed=shipped.seed)


def test_an_enforced_turn_says_which_part_was_invalid_and_why(new_session, dmhost):
    session = playthings(new_session, 8)
    [seat] = session.timeline.now.game.waiting()
    fault = session.answer(f"{seat.value}: a4 a5").refusal
    session.answer(f"/enforce {seat.value}")
    found = dmhost("explain", "m", 10, "--json").json
    assert fault and "a4 a5" in found["line"] and "A4" in found["fault"] and "It was refused" in found["text"]


def test_a_notice_names_its_turn_and_deals_no_old_hand(new_session):
    session = playthings(new_session, 12)
    entry = session.timeline.entries[10]
    notice = session.answer(f"/fix 10 {entry['seat']}: pass").posts["public"]
    assert f"{entry['turn']}:\nTaken back: " in notice and "Now: " in notice and "draws" not in notice


def test_a_refused_fix_says_how_to_go_on(new_session):
    refusal = new_session("square-up", "Ana: first", "Ana: a1", "Ben: b2").answer("/fix 2 Ana: b2").refusal
    assert "/fix 3 LINE or /fix 3 drop" in refusal.message
