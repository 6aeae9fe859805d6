import pytest

from collection.designs import shipped, survey
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from collection.inputs.translating import for_visitors

TABLE = """\
id,text,options,dimension,low,high,Text: ES,options:es,dimension:es,low:es,high:es,text:pt-BR
tax,Raise taxes?,No / Yes,State,Small,Large,¿Subir impuestos?,No / Sí,Estado,Pequeño,Grande,Subir?
rail,Build rail?,,State,,,¿Construir trenes?,,,,,
pets,Keep pets?,Never / Often,,,,¿Tener mascotas?,,,,,
tea,Drink tea?,No / Yes,,,,¿Tomar té?,,,,,
"""


def from_table(tmp_path, text=TABLE):
    path = tmp_path / "items.csv"
    path.write_text(text)
    return load_battery(path)


def translated(**words):
    return Battery.parse(shipped.battery().dump() | {"translations": {"es": words}}, "It")


def test_columns_give_what_visitors_see(tmp_path):
    shown = for_visitors(from_table(tmp_path))
    no_yes = [{"text": "No", "label": None}, {"text": "Sí", "label": None}]
    assert shown["es"]["questions"] == {
        "tax": {"text": "¿Subir impuestos?", "options": no_yes},
        "rail": {"text": "¿Construir trenes?", "options": no_yes},
        "pets": {"text": "¿Tener mascotas?"},  # other options, so the cell above is not theirs
        "tea": {"text": "¿Tomar té?", "options": no_yes},
    }
    assert shown["es"]["dimensions"]["state"] == {"name": "Estado", "ends": ["Pequeño", "Grande"]}
    assert shown["es"]["dimensions"]["tea"]["ends"] == ["No", "Sí"]
    assert shown["pt-br"] == {"questions": {"tax": {"text": "Subir?"}}, "dimensions": {}}


def test_a_translation_changes_no_fingerprint_and_its_absence_no_record():
    battery, protocol = (
        translated(questions={"solo-winter-climb": {"text": "¿Y?"}}),
        shipped.protocol(),
    )
    assert [survey.fingerprint(q, protocol) for q in battery.questions] == [
        survey.fingerprint(q, protocol) for q in shipped.battery().questions
    ]
    assert Battery.parse(battery.dump(), "It") == battery
    assert "translations" not in battery.model_copy(update={"translations": {}}).dump()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"questions": {"nope": {"text": "¿Y?"}}}, "names 'nope', which the battery lacks"),
        ({"dimensions": {"nope": {"name": "Y"}}}, "names 'nope', which the battery lacks"),
        ({"questions": {"solo-winter-climb-two": {"options": "a / b / c"}}}, "it has 3 options"),
        ({"questions": {"solo-winter-climb": {"options": "a / b"}}}, "needs its `label`"),
        ({"exit": "Si no, responde ABSTENCIÓN."}, "keep the word ABSTAIN"),
    ],
)
def test_a_translation_that_does_not_fit_is_refused(words, cause):
    with pytest.raises(Problem, match=cause):
        translated(**words)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("text:pt-BR", "text:Spanish", "'spanish' is no language code"),
        ("Pequeño,Grande", "Pequeño,", "needs both low:es and high:es"),
        ("trenes?,,,", "trenes?,,País,", "Row 3.*an earlier row has 'Estado'"),
    ],
)
def test_a_faulty_column_is_named(tmp_path, old, new, cause):
    with pytest.raises(Problem, match=cause):
        from_table(tmp_path, TABLE.replace(old, new))
