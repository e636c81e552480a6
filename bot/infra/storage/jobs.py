"""Storage for jobs that are due at a set time."""

from typing import NamedTuple

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert


class Job(NamedTuple):
    """A scheduled job. There is at most one for each kind and key."""

    id: int
    kind: str
    key: str
    due_at: float


def job_statement(kind: str, key: str, due_at: float) -> Statement:
    """Return a statement that schedules a job, for the commit that makes the job necessary."""
    return insert("jobs", {"kind": kind, "key": key, "due_at": due_at}, replace=True)


class JobStore(Queries):
    """Reads and writes the `jobs` table."""

    async def schedule(self, kind: str, key: str, due_at: float) -> None:
        await self._database.write(job_statement(kind, key, due_at))

    async def earliest(self, count: int) -> list[Job]:
        sql = "SELECT id, kind, key, due_at FROM jobs ORDER BY due_at LIMIT ?"
        return [Job(*row) for row in await self._database.read(sql, count)]

    async def set_due(self, job: Job, again_at: float | None) -> None:
        """Reschedule a job, or delete it for None, unless it was scheduled anew meanwhile."""
        if again_at is None:
            await self._commit("DELETE FROM jobs WHERE id = ?", job.id)
        else:
            await self._commit("UPDATE jobs SET due_at = ? WHERE id = ?", again_at, job.id)
