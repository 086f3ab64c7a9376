import pytest

from tests.fuzz.parsers import parsers, run


@pytest.mark.parametrize("name", parsers())
def test_damaged_text_raises_only_poker_errors(name):
    read, samples = parsers()[name]
    for sample in samples:
        read(sample)
    assert 0 < run(name, seed=1, count=400) < 400
