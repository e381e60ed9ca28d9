"""What every row of an editable table has: a key, a name, an origin and its checks."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import reduce
from itertools import count
from operator import or_
from typing import Any, ClassVar

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import slugify

from engine.core.dice import dice
from engine.core.names import NAME_LENGTH, fold, named, same_name
from engine.core.state import Refusal
from engine.core.words import listing
from engine.models.entities import entity_rows
from tables.models.stamping import Stamping
from tables.rules.effects import Takes, Vocabulary, read_effects
from tables.rules.origin import Origin

ORIGINS = [(origin.value, origin.value) for origin in Origin]
ORIGIN_HELP = (
    "book: printed in a source. core: from a source's parent game. ruling: a reading of an "
    "unclear source. house: made up where the sources have nothing."
)


@contextmanager
def beside(column: str) -> Iterator[None]:
    """Show a rule's refusal beside this column."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError({column: str(refusal)}) from None


def whole(least: int, most: int, help_text: str, **more: Any) -> "models.IntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.IntegerField(validators=limits, help_text=help_text, **more)


def exact(
    least: str, most: int, help_text: str, **more: Any
) -> "models.DecimalField[Decimal, Decimal]":
    limits = [MinValueValidator(Decimal(least)), MaxValueValidator(most)]
    return models.DecimalField(
        max_digits=12, decimal_places=2, validators=limits, help_text=help_text, **more
    )


def vet_effects(text: str, vocabulary: Vocabulary) -> None:
    """Dice count things, so they never come to less than none."""
    with beside("effects"):
        for effect in read_effects(text, vocabulary):
            word = vocabulary[effect.word]
            for value, takes in zip(effect.values, word.takes, strict=True):
                least = 0 if takes is Takes.DICE else word.least
                if least is not None and (lowest := dice(value).span[0]) < least:
                    raise Refusal(f"“{effect}” can come to {lowest}. The least is {least}.")


def key_stem(name: str) -> str:
    """The same on every site. A digest stands for the letters that a key cannot hold."""
    plain = fold(name)
    stem = slugify(plain.replace("/", " "))[: NAME_LENGTH - 8].strip("-")
    if stem and all(each.isascii() for each in plain if each.isalnum()):
        return stem
    digest = hashlib.sha256(plain.encode()).hexdigest()[:8]
    return f"{stem[: NAME_LENGTH - 20].strip('-') or 'row'}-{digest}"


def free_key(name: str, taken: Collection[str]) -> str:
    stem = key_stem(name)
    keys = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(key for key in keys if key not in taken)


class TableRow(Stamping):
    """A named row of one of the site's tables. A campaign's own is one too, but is never saved."""

    # What the table is for, and the columns of its list. With none, the list has them all.
    about: ClassVar[str] = ""
    shown: ClassVar[tuple[str, ...]] = ()
    # The rules read each row of a fixed table by its key, so none comes or goes.
    fixed: ClassVar[bool] = False
    # What the row's `effects` column may say, if it has one.
    vocabulary: ClassVar[Vocabulary] = {}
    # The columns that hold the key of another table's row.
    references: ClassVar[dict[str, type["TableRow"]]] = {}
    # A GM changes these on the Chart, and not in the house tables.
    charted: ClassVar[bool] = False

    # Of a campaign's own row: whether players are kept from it, and the tables that it is among.
    secret = False
    among: Mapping[type["TableRow"], Mapping[str, Any]] | None = None

    key = models.SlugField(
        max_length=NAME_LENGTH,
        unique=True,
        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
    )
    name = models.CharField(max_length=NAME_LENGTH)
    origin = models.CharField(
        max_length=6, choices=ORIGINS, default=Origin.HOUSE.value, help_text=ORIGIN_HELP
    )
    note = models.CharField(max_length=400, blank=True, help_text="Shown in the Rules pages.")
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Whatever already uses it keeps it."
    )

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.key = self.key or free_key(self.name, self.taken_keys())
        super().save(**options)

    @classmethod
    def title(cls) -> str:
        return str(cls._meta.verbose_name_plural).capitalize()

    def rows_of(self, model: type["TableRow"]) -> list[Any]:
        """A table as this row's owner has it: the site, or a campaign."""
        return list(self.among[model].values() if self.among else model._default_manager.all())

    def may_name(self, column: str) -> list[Any]:
        """The rows whose keys a column of `references` may hold."""
        return self.rows_of(self.references[column])

    @property
    def saved_key(self) -> str:
        """What a campaign's entities hold, to refer to this row."""
        return self.key

    @property
    def saved_texts(self) -> list[str]:
        """A state that refers to this row has one of these in its JSON."""
        return [f'"{self.saved_key}"', f'"{self.saved_key}.']

    def clean(self) -> None:
        if self.fixed and self.pk is None:
            raise ValidationError({"name": "The rules fix this table's rows, so none is added."})
        if self.fixed and self.retired:
            raise ValidationError({"retired": "The rules need every row of this table."})
        columns = [field for field in self._meta.fields if not field.primary_key]
        if all(getattr(self, column.name) is not None for column in columns):
            self._vet_references()
            self.vet()

    def _vet_references(self) -> None:
        for column, model in self.references.items():
            keys = [row.key for row in self.may_name(column)]
            if (key := getattr(self, column)) and key not in keys:
                what, offered = model._meta.verbose_name, listing(keys[:30], "or")
                raise ValidationError({column: f"No {what} has the key “{key}”. Use {offered}."})

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """A row may keep the name that it has, since 1.0.0 let two rows share one."""
        super().validate_unique(exclude)
        if "name" in (exclude or ()):
            return
        rows = self.rows_of(type(self))
        if not any(row.key == self.key and same_name(row.name, self.name) for row in rows):
            self.refuse_twin(named(rows, self.name))

    def refuse_twin(self, twin: "TableRow | None") -> None:
        if twin:
            kind = f"{'retired ' if twin.retired else ''}{self._meta.verbose_name}"
            raise ValidationError(
                {"name": f"The {kind} with the key {twin.key} is already named “{twin.name}”."}
            )

    def vet(self) -> None:
        """Refuse what would break play. It is called once every column has a value."""

    def taken_keys(self) -> set[str]:
        return {row.key for row in self.rows_of(type(self))}

    def in_use(self) -> bool:
        naming = (
            model._default_manager.filter(**{column: self.key})
            for model in apps.get_models()
            if issubclass(model, TableRow)
            for column, named_model in model.references.items()
            if named_model is type(self)
        )
        return any(rows.exists() for rows in naming) or self.is_named()

    def is_named(self, **where: Any) -> bool:
        """Whether any campaign names this row, even in something that Undo could bring back."""
        uses = reduce(or_, (models.Q(state__contains=text) for text in self.saved_texts))
        return any(
            row._default_manager.filter(uses, **where).exists() for row in entity_rows().values()
        )
