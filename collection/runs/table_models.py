"""The models that a table of replies names, and the roster's entries for them."""

from collection.errors import Problem
from collection.inputs.cells import bare, tidied
from collection.inputs.roster import RosterEntry
from collection.inputs.tables import Place
from collection.inputs.unused import Tell

MAX_MODELS = 200


class TableModels:
    def __init__(self) -> None:
        # By name: the first row that has it.
        self._first_rows: dict[str, Place] = {}
        # By the name without its punctuation: the name.
        self._spellings: dict[str, str] = {}
        # The variants that a column makes, by model and label.
        self._variants: dict[tuple[str, str], RosterEntry] = {}

    def __len__(self) -> int:
        return len(self._first_rows)

    def add(self, name: str, place: Place) -> None:
        if name in self._first_rows:
            return
        RosterEntry.parse({"name": name}, f"The model in {place}")
        if other := self._spellings.get(bare(name)):
            raise Problem(
                f"{place.opening} has the model {name!r}, and {self._first_rows[other]} has "
                f"{other!r}. Spell one model one way, or give two models clearly different names."
            )
        if len(self._first_rows) == MAX_MODELS:
            raise Problem(f"{place.opening} names one model more than the limit of {MAX_MODELS}.")
        self._first_rows[name] = place
        self._spellings[bare(name)] = name

    def variant(self, model: str, label: str) -> RosterEntry:
        if (model, label) not in self._variants:
            entry = RosterEntry.parse({"variant": {"of": model, "label": label}}, "Its variant")
            if any(entry.name == other.name for other in self._variants.values()):
                raise Problem(f"two variants would be named {entry.name}. Spell each one way.")
            self._variants[model, label] = entry
        return self._variants[model, label]

    def entries(self, roster: list[RosterEntry], tell: Tell) -> list[RosterEntry]:
        """The table's models, as the roster describes them."""
        listed = _by_name(roster)
        self._account_for_unused(listed, tell)

        for (model, _), variant in self._variants.items():
            entry = listed.get(_key(variant.name), variant)
            if not entry.variant:
                entry = RosterEntry(**entry.stated(), variant=variant.variant)
            listed[_key(variant.name)] = entry.inheriting(listed.get(_key(model), entry))

        entries = []
        for name in sorted(self._first_rows):
            entry = listed.get(_key(name), RosterEntry(name=name))
            entries.append(entry.model_copy(update={"name": name}))
        return entries

    def _account_for_unused(self, listed: dict[str, RosterEntry], tell: Tell) -> None:
        """A model without an entry is scored, so a misspelt entry can change who is."""
        names = [*self._first_rows, *(model for model, _ in self._variants)]
        keys = {_key(name) for name in names}
        unused = [entry for key, entry in listed.items() if key not in keys]
        variants = {variant.name for variant in self._variants.values()}
        unlisted = [n for n in self._first_rows if _key(n) not in listed and n not in variants]

        for entry in unused:
            if alike := [name for name in names if bare(name) == bare(entry.name)]:
                raise Problem(
                    f"The roster has the entry {entry.name!r}, and the table has the model "
                    f"{alike[0]!r}. Spell them the same way."
                )
        if unused and len(unused) == len(listed):
            raise Problem(
                f"The roster names none of the table's models: it has {_names(unused)}. "
                "Spell them as the table does."
            )
        for entry in unused:
            if unlisted and not entry.scored and not entry.variant:
                raise Problem(
                    f"The roster says that {entry.name!r} is not scored, and the table has no "
                    f"such model. It has {', '.join(map(repr, unlisted))}, which would be scored. "
                    "Spell the entry as the table does, or take it off the roster."
                )
        if unused:
            tell(f"The table has no rows for these entries of the roster: {_names(unused)}.")


def _key(name: str) -> str:
    return tidied(name).casefold()


def _names(entries: list[RosterEntry]) -> str:
    return ", ".join(repr(entry.name) for entry in entries)


def _by_name(roster: list[RosterEntry]) -> dict[str, RosterEntry]:
    listed: dict[str, RosterEntry] = {}
    for entry in roster:
        if other := listed.get(_key(entry.name)):
            raise Problem(f"The roster has both {other.name!r} and {entry.name!r}. Keep one.")
        listed[_key(entry.name)] = entry
    return listed
