"""An inner join drops the sessions in which nothing happened from an average."""

import sqlite3
from contextlib import closing

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 70):
        session = new_id(random, "s")
        yield {"record": "session", "session_id": session, "at": stamp(moment)}
        for _ in range(random.choices([0, 1, 2, 4], [1, 5, 4, 2])[0]):
            row = {"record": "click", "session_id": session, "at": stamp(moment)}
            yield row | {"x": random.randint(1, 1900)}


def query(rows, join):
    sessions, clicks = (f"(select * from t where record = '{r}')" for r in ("session", "click"))
    sql = (
        f"select count(distinct s.session_id) from {sessions} s {join} {clicks} using (session_id)"
    )
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("create table t(record, session_id)")
        db.executemany("insert into t values (:record, :session_id)", rows)
        return db.execute(sql).fetchone()[0]


def right(rows):
    return query(rows, "left join")


def wrong(rows):
    return query(rows, "join")
