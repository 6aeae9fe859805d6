"""A draft that was being paid for when release 0.2.0 was upgraded."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.write import HERE
from tests.valuesite.processes import Site, until

DRAFT = "(SELECT id FROM collection_run WHERE name = 'draft')"


def test_its_waiting_job_sends_nothing_and_its_spending_is_split(tmp_path, gateway):
    site = Site(tmp_path)
    site.data.mkdir()
    file = site.data / "valuesite.sqlite3"
    file.write_bytes(lzma.decompress((HERE / "0.2.0.sqlite3.xz").read_bytes()))

    def query(statement, *values):
        with closing(sqlite3.connect(file, timeout=60)) as database, database:
            return database.execute(statement, values).fetchone()

    # The frozen draft is finished and free, so it is given a bill and asks that remain.
    query("UPDATE editor_gateway SET address = ?", gateway.url)
    query("UPDATE editor_candidate SET name = 'oak'")
    query("UPDATE editor_job SET kind = 'collect' WHERE finished_at IS NULL")
    query(f"UPDATE collection_run SET spent = 1.81 WHERE id = {DRAFT}")
    query(f"UPDATE collection_ask SET state = 'pending', outcome = NULL, value = NULL "
          f"WHERE run_id = {DRAFT}")  # fmt: skip
    query(f"UPDATE collection_ask SET cost = 0.12 WHERE id = "
          f"(SELECT min(id) FROM collection_ask WHERE run_id = {DRAFT})")  # fmt: skip

    with site.started("worker"):
        [problem] = until(lambda: query("SELECT problem FROM editor_job WHERE problem != ''"))

    assert "has no spending cap" in problem and gateway.asked == []
    spending = query(f"SELECT spent, maybe_spent FROM collection_run WHERE id = {DRAFT}")
    assert spending == pytest.approx((0.12, 1.69))
