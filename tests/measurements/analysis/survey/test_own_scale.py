from collection.inputs.battery import Question
from measurements.analysis.survey.own_scale import Scale, shared_scale


def test_only_an_older_bundle_takes_a_thousand_for_one():
    item = Question.parse({"id": "a", "phrasings": ["Pay?"], "options": "0 / 1,000 / 2,000"}, "It")
    assert shared_scale([item]) == Scale(1, 3)
    assert shared_scale([item], version=2) == Scale(0, 2)
