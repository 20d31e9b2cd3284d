"""The formats' names, as `--from` and `--to` take them. `--help` imports this, and so it imports no format."""

from enum import StrEnum


class InputFormat(StrEnum):
    text = "text"
    pubmed = "pubmed"
    jats = "jats"
    pubtator = "pubtator"
    bioc_xml = "bioc-xml"
    bioc_json = "bioc-json"
    brat = "brat"
    standoff = "standoff"
    chemprot = "chemprot"
    csv = "csv"
    tsv = "tsv"
    gad = "gad"
    jsonl = "jsonl"


class OutputFormat(StrEnum):
    tsv = "tsv"
    csv = "csv"
    pairs = "pairs"
    html = "html"
    jsonl = "jsonl"
    brat = "brat"
    standoff = "standoff"
    a2 = "a2"
    pubtator = "pubtator"
    bioc_xml = "bioc-xml"
    bioc_json = "bioc-json"
    chemprot = "chemprot"
