"""A drug, a verb, a gene and any label on each line. test_extension.py copies this to formats/toy.py."""

from bioglean.document import Document, Entity, Relation


def read_triples(source, options):
    for number, line in enumerate(source.text(options.encoding), 1):
        drug, verb, gene, *labels = line.split()
        text = f"{drug} {verb} {gene}"
        entities = Entity("T1", "DRUG", 0, len(drug), drug), Entity("T2", "GENE", text.rindex(gene), len(text), gene)
        relations = tuple(Relation(label, "T1", "T2") for label in labels)
        yield Document(f"{source.name.stem}{number}", text, entities, relations)
