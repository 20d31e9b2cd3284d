"""The review page in Chromium. A second page frames it, uses its controls, and writes down what it then shows."""

import json
import os
import shutil
import subprocess

import pytest
from lxml import html

import bioglean
from bioglean.document import Document, Entity, Relation, Section

ATTACK = "</script><script>document.title='run'</script><img src=x onerror=\"document.title='run'\"><!--"
DRIVER = """<meta charset="utf-8"><pre id="seen"></pre><script>
function drive(page) {
  const texts = (selector) => [...page.querySelectorAll(selector)].map((element) => element.textContent);
  const set = (id, value) => {
    page.getElementById(id).value = value;
    page.getElementById(id).dispatchEvent(new Event("input"));
  };
  const filtered = (id, value) => (set(id, value), [texts("#count")[0], page.querySelectorAll(".finding").length]);
  const seen = {start: filtered("search", "")};
  page.getElementById("more").click();
  seen.more = [page.querySelectorAll(".finding").length, page.getElementById("more").hidden];
  seen.byId = filtered("search", "d008063");
  seen.byWords = filtered("search", "D1 RAISE");
  seen.nested = texts(".event.negated > .argument > .event > .argument > .mention");
  seen.box = page.defaultView.getComputedStyle(page.querySelector(".event.negated")).borderTopStyle;
  page.querySelector(".finding").dispatchEvent(new Event("mouseenter"));
  seen.pointed = texts("mark.active");
  set("search", "d1");
  seen.marks = texts("mark");
  seen.byScore = filtered("score", "0.9");
  seen.byType = filtered("type", "Protein_catabolism");
  set("type", ""), set("score", "0"), set("search", "onerror");
  seen.attack = [texts("h2")[0], texts(".sentence")[0], texts("mark"), page.title, page.images.length];
  set("search", "gefitinib");
  seen.long = [texts("h2")[0], texts(".sentence")[0].split(" … ").length, texts("mark"), texts(".mention")[0]];
  document.getElementById("seen").textContent = JSON.stringify(seen);
}
</script><iframe src="review.html" onload="drive(this.contentDocument)"></iframe>"""


def test_the_page_draws_filters_and_runs_nothing_from_the_text(tmp_path, annotated):
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the path")
    overlapping = (Entity("a", ATTACK, 0, 17, ATTACK[:17], (ATTACK,)), Entity("b", "Gene", 9, 25, ATTACK[9:25]))
    hostile = Document(ATTACK, ATTACK, overlapping, (Relation(ATTACK, "a", "b", 0.5, ATTACK),))
    pair = (Entity("T1", "Chemical", 0, 2, "NO"), Entity("T2", "Gene", 3, 6, "AKT"))
    filler = Document("f", "NO AKT", pair, (Relation("CPR:9", "T1", "T2"),))
    apart = (Entity("T1", "Chemical", 0, 8, "Geﬁtinib"), Entity("T2", "Gene", 4009, 4013, "EGFR"))
    about = {"sections": (Section("paragraph", 0, 4013, "results"),), "metadata": {"year": 2004}}
    long = Document("far", f"Geﬁtinib {'and ' * 1000}EGFR", apart, filler.relations, **about)
    bioglean.write([annotated, hostile, Document("none", "Nothing."), long, *[filler] * 299], tmp_path / "review.html")
    (tmp_path / "driver.html").write_text(DRIVER)
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-sync"]
    flags += ["--disable-component-update", "--allow-file-access-from-files", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, "--dump-dom", (tmp_path / "driver.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    assert json.loads(html.fromstring(dom).get_element_by_id("seen").text) == {
        "start": ["304 of 304 findings, in 302 of 303 documents", 300],
        "more": [304, True],
        "byId": ["1 of 304 findings, in 1 of 303 documents", 1],
        "byWords": ["2 of 304 findings, in 1 of 303 documents", 2],
        "nested": ["p53Gene"],
        "box": "dashed",
        "pointed": ["degradation", "p53"],
        "marks": ["α-Lipoic acid", "NF-κB", "IL-2", "raise", "degradation", "p53"],
        "byScore": ["2 of 304 findings, in 1 of 303 documents", 2],
        "byType": ["1 of 304 findings, in 1 of 303 documents", 1],
        "long": ["far2004 · results · characters 0–4013", 2, ["Geﬁtinib", "EGFR"], "GefitinibChemical"],
        "attack": [
            f"{ATTACK}characters 0–{len(ATTACK)}",
            ATTACK,
            [ATTACK[:9], ATTACK[9:17], ATTACK[17:25]],
            "bioglean findings",
            0,
        ],
    }
