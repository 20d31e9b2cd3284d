from bioglean.report.confusion import confusion_matrix


def test_places_with_several_types_pair_off_equal_ones_first():
    gold = [(1, "A"), (1, "B"), (2, "A"), (3, "A"), (3, "A")]
    predicted = [(1, "B"), (1, "C"), (3, "A"), (4, "B")]
    assert confusion_matrix(gold, predicted) == {"A": {"A": 1, "C": 1, "none": 1}, "B": {"B": 1}, "none": {"B": 1}}
