"""PubMed, PMC's bucket and Crossref on a loopback port, with made-up records and faults to order.

with serve_literature({"glove.zip": path}) as server:
    config = {"literature": server.config, ...}     # and f"{server.url}/glove.zip"
"""

import gzip
import hashlib
import json
import random
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

PAGE = 3
PMIDS = range(880_000_001, 880_000_091)
DELETED_PMID, RETRACTED_PMID, BARE_PMID = PMIDS[:3]
#: Each article's versions, as changes to ordinary metadata.
ARTICLES = {
    "PMC1000001": {1: {}},
    "PMC10000010": {1: {}, 2: {}, 10: {}},
    "PMC1000002": {1: {"is_retracted": True, "pmid": PMIDS[3]}, 2: {}},
    "PMC1000003": {1: {"license_code": None}},
    "PMC1000004": {1: {"license_code": "CC BY-NC"}},
    "PMC1000005": {1: {}, 2: {"xml_url": None}},
    **{f"PMC{prefix}0001": {1: {}} for prefix in (101, 102, 103, 550, 999)},
}
#: Each work's DOI suffix and year.
WORKS = {
    "chemrxiv.100.v1": 2019,
    "chemrxiv.100.v2": 2020,
    "chemrxiv-2022-abcde": 2022,
    "chemrxiv-2022-abcde-v2": 2022,
    "chemrxiv-2022-empty": 2022,
    "chemrxiv-2022-withdrawn": 2022,
    **{f"chemrxiv.{number}/v1": 2022 for number in range(200, 206)},
}
_PHRASES = (
    ("In cultured neurons,", "After two weeks,", "Under hypoxia,", "In aged mice,", "At 5 µM,", "As expected,"),
    ("the new ligand", "a soluble receptor", "this kinase", "the β subunit", "dietary zinc", "the mutant enzyme"),
    ("raised", "lowered", "did not change", "restored", "briefly blocked", "may control"),
    ("glucose uptake", "cytokine release", "gene expression", "protein turnover", "calcium influx", "cell growth"),
    ("in the liver.", "within an hour.", "in most samples.", "by about half.", "in both groups.", "at low doses."),
)


def prose(seed, sentences=5):
    rng = random.Random(str(seed))
    return " ".join(rng.choice(choices) for _ in range(sentences) for choices in _PHRASES)


def _pubmed_article(pmid):
    abstract = "" if pmid == BARE_PMID else f"<Abstract><AbstractText>{prose(pmid)}</AbstractText></Abstract>"
    kind = "Retracted Publication" if pmid == RETRACTED_PMID else "Journal Article"
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Study {pmid}.</ArticleTitle>"
        f"{abstract}<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
        "</Article></MedlineCitation></PubmedArticle>"
    )


def _pubmed_files():
    files, links = {}, ""
    for number in range(3):
        name = f"pubmed31n{number + 1:04d}.xml.gz"
        records = "".join(map(_pubmed_article, PMIDS[number * 30 : number * 30 + 30]))
        if number == 2:
            records += f"<DeleteCitation><PMID>{DELETED_PMID}</PMID></DeleteCitation>"
        body = gzip.compress(f"<PubmedArticleSet>{records}</PubmedArticleSet>".encode(), mtime=0)
        files[f"pubmed/{name}"] = body
        files[f"pubmed/{name}.md5"] = f"MD5({name})= {hashlib.md5(body).hexdigest()}\n".encode()
        links += f'<a href="{name}">{name}</a>\n<a href="{name}.md5">{name}.md5</a>\n'
    return files | {"pubmed/": f'<pre><a href="README.txt">README.txt</a>\n{links}</pre>'.encode()}


def _pmc_files():
    files = {}
    for name, versions in ARTICLES.items():
        for version, changes in versions.items():
            stem = f"{name}.{version}"
            paragraphs = "".join(f"<p>{prose((stem, number))}</p>" for number in range(3))
            body = (
                f"<article><front><article-meta><title-group><article-title>{stem}</article-title></title-group>"
                f"<abstract><p>{prose(stem)}</p></abstract></article-meta></front><body>{paragraphs}</body></article>"
            ).encode()
            url = f"s3://pmc-oa-opendata/{stem}/{stem}.xml?md5={hashlib.md5(body).hexdigest()}"
            metadata = {"pmcid": name, "pmid": None, "license_code": "CC BY", "is_retracted": False, "xml_url": url}
            files[f"pmc/{stem}/{stem}.xml"] = body
            files[f"pmc/metadata/{stem}.json"] = json.dumps(metadata | changes).encode()
    return files


def _work(suffix):
    work = {"DOI": f"10.26434/{suffix}", "title": [f"On <i>{suffix}</i>"]}
    if "withdrawn" in suffix:
        work["updated-by"] = [{"type": "withdrawal"}]
    return work if "empty" in suffix else work | {"abstract": f"<jats:p>{prose(suffix)}</jats:p>"}


class LiteratureServer(ThreadingHTTPServer):
    def __init__(self, extra):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: The `literature` section of a config.
        self.config = {
            "pubmed": {"url": f"{self.url}/pubmed/", "shards": 2},
            "pmc": {"url": f"{self.url}/pmc/", "shards": 2, "limit": 5},
            "chemrxiv": {"url": f"{self.url}/crossref/works"},
        }
        self.files = _pubmed_files() | _pmc_files() | {name.lstrip("/"): body for name, body in extra.items()}
        #: The path and query of every request, and the User-Agents seen.
        self.requests, self.agents = [], set()
        self._faults, self._cursors = {}, {}

    def fail(self, fragment, *faults):
        """Give the next requests that hold `fragment` these faults, one each.

        A fault is an HTTP status, "cut" (half the body), "corrupt" (other bytes), "empty" (a page of a listing with
        no items), or None for a good reply.
        """
        self._faults[fragment] = list(faults)

    def next_fault(self, target):
        return next((faults.pop(0) for fragment, faults in self._faults.items() if faults and fragment in target), None)

    def body(self, path, query, empty):
        if path == "pmc/" and query.get("list-type") == "2":
            return self._listing(query, 0 if empty else PAGE)
        if path == "crossref/works":
            return self._works(query, 0 if empty else PAGE)
        body = self.files.get(path)
        return body.read_bytes() if isinstance(body, Path) else body

    def _listing(self, query, size):
        token = query.get("continuation-token")
        after = token.removeprefix("+/=") if token else query.get("start-after", "")
        keys = sorted(path[4:] for path in self.files if path.startswith(f"pmc/{query['prefix']}") and path[4:] > after)
        page = "".join(f"<Contents><Key>{key}</Key></Contents>" for key in keys[:size])
        if more := len(keys) > size:  # like a real token, this one needs escaping
            page += f"<NextContinuationToken>+/={[after, *keys][size]}</NextContinuationToken>"
        return (
            '<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">'
            f"<IsTruncated>{str(more).lower()}</IsTruncated>{page}</ListBucketResult>"
        ).encode()

    def _works(self, query, size):
        """As at Crossref, a cursor keeps its name, moves on with each request, and comes with the empty last page."""
        filters = dict(each.split(":") for each in query["filter"].split(","))
        first, last = filters["from-created-date"], filters["until-created-date"]
        works = [_work(suffix) for suffix, year in WORKS.items() if first <= f"{year}-06-01" <= last]
        cursor = query["cursor"]
        if cursor == "*":
            cursor = f"scroll+{len(self._cursors)}=="
            self._cursors[cursor] = 0
        if cursor not in self._cursors:
            return None
        start = self._cursors[cursor]
        self._cursors[cursor] += size
        message = {"total-results": len(works), "next-cursor": cursor, "items": works[start : start + size]}
        return json.dumps({"status": "ok", "message": message}).encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.agents.add(self.headers["User-Agent"])
        fault = self.server.next_fault(self.path)
        if isinstance(fault, int):
            return self._reply(fault, b"", 0)
        target = urlsplit(self.path)
        body = self.server.body(target.path.lstrip("/"), dict(parse_qsl(target.query)), fault == "empty")
        if body is None:
            return self._reply(404, b"", 0)
        self.close_connection |= fault == "cut"
        sent = body[: len(body) // 2] if fault == "cut" else body[::-1] if fault == "corrupt" else body
        return self._reply(200, sent, len(body))

    def _reply(self, status, body, length):
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serve_literature(extra=None):
    """Run a `LiteratureServer`. `extra` maps more paths to the bytes, or the files, to serve there."""
    with LiteratureServer(extra or {}) as server:
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
