"""A row for each pair of entities, with how many papers state it. The order of the documents makes no difference."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from bioglean.document import SEVERAL, Document
from bioglean.formats.findings.cells import table_chunks
from bioglean.formats.findings.claims import Claim, claims
from bioglean.formats.findings.concepts import Concept
from bioglean.formats.findings.papers import numbering
from bioglean.formats.findings.statements import versions_of, year_of
from bioglean.formats.losses import Output
from bioglean.formats.sql import Row, Sql, session, typed

COLUMNS = (
    *("head", "label", "tail", "type", "sentences", "documents", "best_score"),
    *("head_type", "head_ids", "tail_type", "tail_ids", "best_document", "best_sentence", "vocabularies"),
    *("effect", "mechanism", "subtypes"),
    *("denied_sentences", "denied_documents", "hedged_sentences", "hedged_documents"),
    *("opposite_documents", "score_sum", "first_year", "last_year", "directed", "head_node", "tail_node"),
    *("sites", "locations"),
)
#: Those that hold whole numbers, and those that hold scores.
COUNTS = tuple(name for name in COLUMNS if name.endswith(("sentences", "documents", "year")))
SCORES = ("best_score", "score_sum")
#: What a claim has of its own, and what it has of its finding and its document.
OWN = typed(
    "from_node from_name from_type from_id to_node to_name to_type to_id "
    "topic claim_label claim_effect claim_mechanism stance span repeats claim_type scale claim_sites claim_location"
)
SHARED = typed(
    "record document type subtype score sentence year vocabularies directed finding",
    record="BIGINT",
    score="DOUBLE",
    year="INTEGER",
)
Pair = tuple[Any, ...]
#: Past this, tables wait on disk. Totalling cannot, and so takes about so many claims at a time.
_MEMORY, _AT_ONCE = "1GB", 200_000

# Claims with the same two ends and topic are one row. Of a paper's copies, such as its abstract and its full text, that
# with the most sentences counts. More ubiquitination is no opposite of less protein: each has its own `scale`.
_TOTALS = """
WITH counted AS NOT MATERIALIZED (
    SELECT *, md5_number(concat_ws(chr(0), from_node, to_node, topic)) AS pair
    FROM {claims} WHERE wanted OR stance = 'denied'
), by_record AS (
    SELECT pair, stance, paper, record, bool_or(wanted) AS wanted, max(score) AS score, min(year) AS year,
        count(DISTINCT span) AS sentences, min(coalesce(claim_type, type)) AS type
    FROM counted GROUP BY ALL
), by_paper AS (
    SELECT pair, stance, paper, bool_or(wanted) AS wanted, max(score) AS score, min(year) AS year,
        max(sentences) AS sentences, min(type) AS type
    FROM by_record GROUP BY ALL
), counts AS (
    SELECT pair, min(type) AS type,
        count(*) FILTER (stance = 'stated') AS documents,
        count(*) FILTER (stance = 'denied') AS denied_documents,
        count(*) FILTER (stance = 'hedged') AS hedged_documents,
        sum(if(stance = 'stated', sentences, 0)) AS sentences,
        sum(if(stance = 'denied', sentences, 0)) AS denied_sentences,
        sum(if(stance = 'hedged', sentences, 0)) AS hedged_sentences,
        round(sum(TRY_CAST(score AS DECIMAL(18, 6))) FILTER (stance = 'stated'), 3)::DOUBLE AS score_sum,
        min(year) FILTER (stance = 'stated') AS first_year, max(year) FILTER (stance = 'stated') AS last_year
    FROM by_paper GROUP BY pair HAVING bool_or(wanted)
), best AS (
    SELECT pair, stance, from_name AS head, if(stance = 'stated', topic, claim_label) AS label, to_name AS tail,
        score AS best_score, from_type AS head_type, from_id AS head_ids, to_type AS tail_type, to_id AS tail_ids,
        document AS best_document, sentence AS best_sentence, vocabularies, claim_effect AS effect, directed,
        from_node AS head_node, to_node AS tail_node, coalesce(scale, '') AS scale
    FROM counted QUALIFY 1 = row_number() OVER (
        PARTITION BY pair ORDER BY stance DESC, score DESC, head, label, tail, head_type, head_ids, tail_type, tail_ids,
            document, sentence, vocabularies, claim_effect, directed, scale
    )
), items AS (
    SELECT pair, stance, list, name, count(DISTINCT paper) AS papers FROM (
        SELECT pair, stance, paper, list, unnest(string_split(names, $several)) AS name
        FROM (
            UNPIVOT (SELECT pair, stance, paper, claim_mechanism, claim_sites, claim_location FROM counted)
            ON claim_mechanism, claim_sites, claim_location INTO NAME list VALUE names
        )
    ) GROUP BY ALL
), details AS (
    SELECT pair, stance,
        string_agg(name, $several ORDER BY papers DESC, name) FILTER (list = 'claim_mechanism') AS mechanism,
        string_agg(name, $several ORDER BY papers DESC, name) FILTER (list = 'claim_sites') AS sites,
        string_agg(name, $several ORDER BY papers DESC, name) FILTER (list = 'claim_location') AS locations
    FROM items GROUP BY ALL
), finer AS (
    SELECT pair, string_agg(subtype || ' (' || papers || ')', $several ORDER BY papers DESC, subtype) AS subtypes
    FROM (
        SELECT pair, subtype, count(DISTINCT paper) AS papers
        FROM counted WHERE subtype NOTNULL AND stance = 'stated' GROUP BY ALL
    ) GROUP BY ALL
), opposites AS (
    SELECT from_node AS head_node, to_node AS tail_node, if(claim_effect = 'up', 'down', 'up') AS effect,
        coalesce(scale, '') AS scale, count(DISTINCT paper) AS opposite
    FROM {claims} WHERE stance = 'stated' AND claim_effect NOTNULL GROUP BY ALL
)
SELECT {columns}, pair FROM (
    SELECT *, coalesce(opposite, 0) AS opposite_documents
    FROM counts JOIN best USING (pair) LEFT JOIN details USING (pair, stance) LEFT JOIN finer USING (pair)
        LEFT JOIN opposites USING (head_node, tail_node, effect, scale)
)
"""
_RANKED = """
SELECT * EXCLUDE (pair) FROM ({})
ORDER BY documents DESC, score_sum DESC, sentences DESC, hedged_documents DESC, denied_documents DESC,
    best_score DESC, head, label, tail, type, head_node, tail_node, pair
"""
log = logging.getLogger(__name__)


def pair_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    return as_table(pairs_of(documents, output), output)


def as_table(pairs: Iterable[Pair], output: Output) -> Iterator[str]:
    return table_chunks(COLUMNS, pairs, "," if output.suffix == ".csv" else "\t")


def pairs_of(documents: Iterable[Document], output: Output) -> Iterator[Pair]:
    """What each document states waits on disk, since the last one may show it to be a copy, or retracted."""
    with session(memory_limit=_MEMORY) as sql:
        with numbering(sql) as number, sql.spool("claims", OWN | SHARED) as stated:
            for document in documents:
                stated.write(_stated(document, number(document), output))
        counts = "count(*), count(paper), count(DISTINCT paper)"
        ((stating, standing, distinct),) = sql(f"SELECT {counts} FROM papers SEMI JOIN claims USING (record)")
        if retracted := stating - standing:
            log.warning("pairs: %d documents are not counted, since their papers are retracted", retracted)
        if repeated := standing - distinct:
            log.warning("pairs: %d documents are further copies of a paper, which counts once", repeated)
        sql("CREATE VIEW stated AS SELECT *, true AS wanted FROM claims JOIN papers USING (record) WHERE paper NOTNULL")
        yield from totals(sql)


def totals(sql: Sql) -> Iterator[Pair]:
    """The pairs of the table `stated`, which has the claims that count, each with its `paper`.

    A claim that is not `wanted` makes no row. It still shows in the others, as a denial or as an opposite effect.
    """
    of = partial(_TOTALS.format, columns=", ".join(COLUMNS))
    if (shares := sql.one("SELECT count(*) FROM stated") // _AT_ONCE + 1) == 1:
        return sql.rows(_RANKED.format(of(claims="stated")), several=SEVERAL)
    sql.table("shared", "SELECT *, hash(from_node, to_node) % $n AS share FROM stated ORDER BY share", n=shares)
    for share in range(shares):
        keep = "INSERT INTO totals" if share else "CREATE TABLE totals AS"
        sql(f"{keep} {of(claims='(FROM shared WHERE share = $share)')}", share=share, several=SEVERAL)
    return sql.rows(_RANKED.format("FROM totals"))


def own_columns(claim: Claim) -> Row:
    """Only an event has a `claim_type`: the type that it comes to."""
    found, ends = claim.found, end_columns("from", claim.head) | end_columns("to", claim.tail)
    words = {"topic": found.topic, "claim_label": found.label, "claim_type": found.event and found.reading.type}
    how = {"claim_effect": found.effect, "scale": found.reading.scale, "claim_mechanism": claim.mechanism}
    where = {"claim_sites": claim.sites, "claim_location": claim.location}
    span = "{}-{}".format(*found.sentence) if claim.evidence else None
    return ends | words | how | where | {"stance": claim.stance, "span": span, "repeats": " ".join(claim.repeats)}


def end_columns(end: str, concept: Concept) -> Row:
    return {
        f"{end}_node": node(concept),
        f"{end}_name": concept.name,
        f"{end}_type": concept.type,
        f"{end}_id": concept.ref,
    }


def node(concept: Concept) -> str:
    """Its id, like `NCBIGene:5742`. Where that has no prefix, or there is only a text, its type goes before it."""
    kind, id, text = concept.identity
    return id if ":" in id else f"{kind}:{id or text}"


def _stated(document: Document, record: int, output: Output) -> Iterator[Row]:
    about = {"record": record, "document": document.id, "vocabularies": versions_of(document)}
    about["year"] = year_of(document)
    for claim in claims(document, output.losses):
        if not claim.repeats:
            found = claim.found
            said = {"type": found.type, "subtype": found.subtype, "score": found.score, "sentence": claim.evidence}
            yield about | said | {"directed": "yes" if found.directed else "no"} | own_columns(claim)
