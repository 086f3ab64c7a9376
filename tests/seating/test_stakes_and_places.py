from poker_fast.seating import Schedule, finishing_places


def test_a_schedule_rises_and_then_holds():
    schedule = Schedule.every(3, "abc")
    assert [schedule.at(hands) for hands in range(8)] == list("aaabbbcc")
    assert [schedule.until_next(hands) for hands in (0, 2, 3, 6, 99)] == [3, 1, 3, None, None]
    assert [schedule.changed(4, "x").at(hands) for hands in (4, 5, 6)] == list("xxc")
    assert [Schedule.every(0.5, "ab").level(seconds) for seconds in (0.49, 0.5, 9)] == [0, 1, 1]


def test_the_larger_stack_places_higher_and_equal_stacks_share():
    places = finishing_places({"Ann": 5, "Bo": 9, "Cy": 9, "Di": 1}, ahead=2)
    assert list(places.items()) == [("Bo", 3), ("Cy", 3), ("Ann", 5), ("Di", 6)]
