"""XML that would take gigabytes is refused by a process that may not have them."""

import gzip
import resource
import subprocess
import sys

import pytest
from article_samples import jats, pubmed_record

HOLDERS = {
    "PubmedArticle": pubmed_record(1, "<ArticleTitle>@</ArticleTitle>"),
    "article": jats("<p>@</p>"),
    "TEI": "<TEI><text><body><p>@</p></body></text></TEI>",
    "simple-article": "<simple-article><item-info/><body><para>@</para></body></simple-article>",
    "collection": "<collection><document><id>1</id><passage><text>@</text></passage></document></collection>",
}
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
BOMBS = {
    "entities": (lambda root, holder: f"<!DOCTYPE {root} [{LAUGHS}]>{holder.replace('@', '&e11;')}", "XML entities"),
    "depth": (lambda _, holder: holder.replace("@", "<i>" * 100_000 + "</i>" * 100_000), "depth"),
    "tags": (lambda _, holder: holder.replace("@", "<i/>x" * 3_000_000), "1,000,000 XML tags"),
    "text": (lambda _, holder: holder.replace("@", "word " * 2_500_000), "too long"),
    "gzip": (lambda _, holder: holder.replace("@", " " * 9_000_000), "limit for gzip"),
}
READ = """import sys, bioglean
for path in sys.argv[1:]:
    print(len(list(bioglean.read(path, skip=lambda fault: print(fault.cause, end=" ")))))"""


@pytest.mark.parametrize("bomb", BOMBS)
def test_bombs_are_refused_under_a_cap_on_memory(tmp_path, bomb):
    make, cause = BOMBS[bomb]
    for root, holder in HOLDERS.items():
        content = make(root, holder).encode()
        (tmp_path / f"{root}.xml").write_bytes(gzip.compress(content) if bomb == "gzip" else content)
    result = subprocess.run(
        [sys.executable, "-c", READ, *tmp_path.iterdir()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20)),
        capture_output=True,
        text=True,
        check=True,
    )
    assert [(cause in line, line[-2:]) for line in result.stdout.splitlines()] == [(True, " 0")] * len(HOLDERS), result


@pytest.mark.parametrize("tag", ["sec", "italic", "sup", "fig", "alternatives", "math"])
def test_the_deepest_markup_allowed_is_read(read, tag):
    assert read("a.nxml", jats(f"<p>{f'<{tag}>' * 250}AKT{f'</{tag}>' * 250}.</p>"))[0].text.count(".") == 1
