from bioglean.report.confusion import add_matrices, confusion_matrix, share_to_none


def test_places_with_several_types_pair_off_equal_ones_first():
    gold = [(1, "A"), (1, "B"), (2, "A"), (3, "A"), (3, "A")]
    predicted = [(1, "B"), (1, "C"), (3, "A"), (4, "B")]
    assert confusion_matrix(gold, predicted) == {"A": {"A": 1, "C": 1, "none": 1}, "B": {"B": 1}, "none": {"B": 1}}


def test_share_to_none_leaves_out_false_alarms_and_right_answers():
    runs = [{"A": {"A": 50, "B": 1, "none": 1}, "none": {"A": 30}}, {"A": {"none": 1}, "B": {"none": 1}}]
    assert share_to_none(add_matrices(runs)) == 75
    assert share_to_none({"A": {"A": 5}, "none": {"A": 2}}) is None
