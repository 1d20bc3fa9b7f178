import pytest
from gradebook import Gradebook


def test_average_of_two_scores():
    book = Gradebook()
    book.record("Ada", 70)
    book.record("Ada", 75)
    assert book.average("Ada") == 72.5


def test_no_scores():
    book = Gradebook()
    assert book.average("Ada") is None
    assert book.best() is None


@pytest.mark.parametrize("score", [-1, 101])
def test_a_score_out_of_range_is_refused(score):
    with pytest.raises(ValueError):
        Gradebook().record("Ada", score)


def test_full_marks_are_best():
    book = Gradebook()
    book.record("Ada", 90)
    book.record("Bo", 100)
    assert book.best() == "Bo"


def test_a_tie_goes_to_the_first_name():
    book = Gradebook()
    book.record("Cy", 80)
    book.record("Bo", 80)
    assert book.best() == "Bo"
