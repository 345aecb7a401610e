"""Copying all that one database holds into another of the same schema, whether either is SQLite or PostgreSQL."""

from sqlalchemy import Connection, MetaData, Table, text

BATCH = 500  # rows in memory at a time


def tables_in(connection: Connection) -> list[Table]:
    """Parents first. They are read from the database, so none can be forgotten."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def is_empty(connection: Connection, tables: list[Table]) -> bool:
    return all(connection.execute(table.select().limit(1)).first() is None for table in tables)


def lock(connection: Connection, tables: list[Table]) -> None:
    """Keep other writers waiting until the transaction ends, as SQLite always does. Readers carry on."""
    if connection.dialect.name == "postgresql":
        # Writers take the scene's row first, so the same order here waits for them instead of deadlocking.
        ordered = sorted(tables, key=lambda table: table.name != "scenes")
        names = ", ".join(map(connection.dialect.identifier_preparer.format_table, ordered))
        connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def copy(source: Connection, target: Connection, tables: list[Table]) -> int:
    """Replace the rows of these tables, and count the new ones."""
    for table in reversed(tables):
        target.execute(table.delete())
    count = 0
    for table in tables:
        for rows in source.execute(table.select().execution_options(yield_per=BATCH)).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
            count += len(rows)
        if table.autoincrement_column is not None:
            _count_on(source, target, table)
    return count


def _count_on(source: Connection, target: Connection, table: Table) -> None:
    """No id is given out twice, not even that of a deleted row: replies cite memory by number."""
    column = table.autoincrement_column
    assert column is not None
    highest = target.scalar(table.select().with_only_columns(column).order_by(column.desc()).limit(1)) or 0
    names = {"table": table.name, "column": column.name}
    if not (last := max(highest, _last_id(source, names), _last_id(target, names))):
        return
    if target.dialect.name == "postgresql":
        target.execute(text("SELECT setval(pg_get_serial_sequence(:table, :column), :last)"), {**names, "last": last})
    else:
        target.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), names)
        target.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), {**names, "last": last})


def _last_id(connection: Connection, names: dict[str, str]) -> int:
    if connection.dialect.name == "postgresql":
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column))"
    else:
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    return connection.scalar(text(query), names) or 0
