"""Queries that the ORM compiles once for each shape, since compiling costs ten times the running.

Every open screen makes half a dozen after every action, so this decides how many tables one server
can carry.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple, cast

from django.core.exceptions import EmptyResultSet, FieldDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import BigIntegerField, Expression, Field, Model, Q, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.sql import UpdateQuery
from django.db.models.sql.compiler import SQLCompiler


class Among(NamedTuple):
    """A subquery, as the value of an `__in` lookup."""

    model: type[Model]
    column: str
    where: Q


@cache
def columns_of(model: type[Model]) -> tuple[str, ...]:
    """Every column, in the order that `Model.from_db` takes them."""
    return tuple(field.attname for field in model._meta.concrete_fields)


def select(
    model: type[Model],
    columns: tuple[str, ...],
    where: Q,
    order: tuple[str, ...] = (),
    limit: int | None = None,
) -> list[Any]:
    """`model.objects.filter(where).order_by(*order).values_list(*columns)[:limit]`, as a list."""
    values: list[Any] = []
    statement = _compiled(model, columns, _shape(where, values), order, limit)
    if statement is None:
        return []
    with _executed(statement.sql, statement.parameters, values) as cursor:
        rows = cursor.fetchall()
    if statement.converters:
        return list(map(tuple, statement.compiler.apply_converters(rows, statement.converters)))
    return list(rows)


def update(model: type[Model], where: Q, **columns: Any) -> int:
    """`model.objects.filter(where).update(**columns)`."""
    computed = tuple(item for item in columns.items() if isinstance(item[1], Combinable))
    given = {name: value for name, value in columns.items() if not isinstance(value, Combinable)}
    values = list(given.values())
    sql, parameters = _compiled_update(model, tuple(given), computed, _shape(where, values))
    with _executed(sql, parameters, values) as cursor:
        return int(cursor.rowcount)


@contextmanager
def _executed(sql: str, parameters: tuple[Any, ...], values: list[Any]) -> Iterator[CursorWrapper]:
    connection = connections[DEFAULT_DB_ALIAS]
    filled = [
        each.filled(values, connection) if isinstance(each, _Slot) else each for each in parameters
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, filled)
        yield cursor


class _Slot(Expression):
    """Stands in the compiled query's parameters for the value at this place."""

    def __init__(self, place: int, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.place = place

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)

    def filled(self, values: list[Any], connection: Any) -> Any:
        value = values[self.place]
        # SQLite cannot be asked about a larger number, and no row holds one.
        if type(value) is int:
            value = min(value, BigIntegerField.MAX_BIGINT)
        return self.output_field.get_db_prep_value(value, connection)


class _Statement(NamedTuple):
    sql: str
    parameters: tuple[Any, ...]
    compiler: SQLCompiler
    converters: dict[int, Any]


def _shape(where: Q, values: list[Any]) -> Hashable:
    """All of a condition that the SQL depends on. Its values are added to `values`."""
    terms: list[Hashable] = []
    for term in where.children:
        if isinstance(term, Q):
            terms.append(("", _shape(term, values)))
            continue
        assert isinstance(term, tuple)
        lookup, value = term
        if value is None:
            terms.append((lookup, None))
        elif isinstance(value, Among):
            terms.append((lookup, (value.model, value.column, _shape(value.where, values))))
        else:
            listed = value if lookup.endswith("__in") else (value,)
            terms.append((lookup, len(listed)))
            values += listed
    return where.connector, where.negated, tuple(terms)


@lru_cache(maxsize=1024)
def _compiled(
    model: type[Model],
    columns: tuple[str, ...],
    shape: Hashable,
    order: tuple[str, ...],
    limit: int | None,
) -> _Statement | None:
    found = _filtered(model, shape, count()).order_by(*order).values_list(*columns)[:limit]
    compiler = found.query.get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, parameters = compiler.as_sql()
    except EmptyResultSet:
        return None
    converters = compiler.get_converters([column for column, _, _ in compiler.select])
    return _Statement(sql, tuple(parameters), compiler, converters)


@lru_cache(maxsize=256)
def _compiled_update(
    model: type[Model],
    given: tuple[str, ...],
    computed: tuple[tuple[str, Combinable], ...],
    shape: Hashable,
) -> tuple[str, tuple[Any, ...]]:
    places = count()
    slots = {name: _Slot(next(places), _field(model, name)) for name in given}
    query = cast(UpdateQuery, _filtered(model, shape, places).query.chain(UpdateQuery))
    query.add_update_values(slots | dict(computed))
    sql, parameters = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
    return sql, tuple(parameters)


def _filtered(model: type[Model], shape: Any, places: Iterator[int]) -> QuerySet[Any]:
    return model._default_manager.filter(_with_slots(model, shape, places))


def _with_slots(model: type[Model], shape: Any, places: Iterator[int]) -> Q:
    connector, negated, shapes = shape
    terms: list[Any] = []
    for lookup, held in shapes:
        if not lookup:
            terms.append(_with_slots(model, held, places))
        elif held is None:
            terms.append((lookup, None))
        elif isinstance(held, tuple):
            other, column, within = held
            terms.append((lookup, _filtered(other, within, places).values(column)))
        else:
            slots = [_Slot(next(places), _field(model, lookup)) for _ in range(held)]
            terms.append((lookup, slots if lookup.endswith("__in") else slots[0]))
    return Q(*terms, _connector=connector, _negated=negated)


def _field(model: Any, lookup: str) -> Any:
    """The column that a lookup such as `table__key__in` is about."""
    field = None
    with suppress(FieldDoesNotExist):
        for name in lookup.split("__"):
            field = model._meta.pk if name == "pk" else model._meta.get_field(name)
            if not (model := field.related_model):
                break
    return field
