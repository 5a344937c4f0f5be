"""The database's schema. A migration is only ever added, and never rewrites an entry."""

from sqlite_utils import Database, Migrations

migrations = Migrations("dmhost")


@migrations(transactional=False)
def create_tables(db: Database) -> None:
    summary = dict.fromkeys(
        ("id", "game", "dmo", "ec", "season", "title", "started", "updated", "winner", "cause"), str
    )
    db.table("matches").create({**summary, "entry": int, "void": int, "dmo_score": int, "ec_score": int}, pk="id")
    db.table("matches").create_index(["started"])
    db.table("entries").create({"match": str, "entry": int, "json": str, "yaml": str}, pk=("match", "entry"))
    outbox = {"id": int, "match": str, "entry": int, "audience": str, "kind": str, "content": str}
    db.table("outbox").create({**outbox, "held": int, "since": int, "done": int}, pk="id")
    db.table("outbox").create_index(["match", "done"])
    db.table("desk").create({"match": str, "key": str, "value": str}, pk=("match", "key"))
