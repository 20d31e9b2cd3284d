"""The corpora that the tagger and the linker learn from."""

from bioglean.corpora.corpus import Corpus, Files, Zips
from bioglean.corpora.published import checksums

_CURATED = "bioglean.corpora.curated:read_curated"
_AIONER = "https://raw.githubusercontent.com/ncbi/AIONER/b8fa941dc8f49e1c99756832da0c61e9c58dcef8/data/pubtator/"
_NCBI = "https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/"

DRUGPROT = Corpus(
    name="drugprot",
    task="relations",
    format="chemprot",
    source=Zips(
        ("https://zenodo.org/record/5119892/files/drugprot-training-development-test-background.zip",),
        checksums("drugprot"),
    ),
    title="DrugProt",
    terms="CC BY 4.0, by BigBio's word",
    types=("CHEMICAL", "GENE"),
    parts={"train": "training", "dev": "development"},
    training=("train", "dev"),
    selection="",
    scored=(),
)
BIORED = Corpus(
    name="biored",
    task="entities",
    read=_CURATED,
    source=Zips(("https://ftp.ncbi.nlm.nih.gov/pub/lu/BioRED/BIORED.zip",), checksums("biored")),
    title="BioRED",
    terms="public domain",
    types=("GENE", "CHEMICAL", "DISEASE", "SPECIES", "VARIANT", "CELL_LINE"),
    linked=True,
    parts={"train": "Train.PubTator", "dev": "Dev.PubTator", "test": "Test.PubTator"},
    selection="dev",
    scored=("dev", "test"),
)
BC5CDR = Corpus(
    name="bc5cdr",
    task="entities",
    read=_CURATED,
    source=Zips(("https://github.com/JHnlp/BioCreative-V-CDR-Corpus/raw/master/CDR_Data.zip",), checksums("bc5cdr")),
    title="BC5CDR",
    terms="public domain",
    types=("CHEMICAL", "DISEASE"),
    linked=True,
    parts={
        "train": "CDR_TrainingSet.PubTator.txt",
        "dev": "CDR_DevelopmentSet.PubTator.txt",
        "test": "CDR_TestSet.PubTator.txt",
    },
    selection="dev",
    scored=("dev", "test"),
)
NCBI_DISEASE = Corpus(
    name="ncbi_disease",
    task="entities",
    read=_CURATED,
    source=Zips(
        tuple(f"{_NCBI}NCBI{part}set_corpus.zip" for part in ("train", "develop", "test")), checksums("ncbi_disease")
    ),
    title="NCBI Disease",
    terms="public domain",
    types=("DISEASE",),
    linked=True,
    parts={"train": "NCBItrainset_corpus.txt", "dev": "NCBIdevelopset_corpus.txt", "test": "NCBItestset_corpus.txt"},
    selection="dev",
    scored=("dev", "test"),
)
NLM_GENE = Corpus(
    name="nlm_gene",
    task="entities",
    read=_CURATED,
    source=Files(_AIONER, checksums("nlm_gene")),
    title="NLM-Gene",
    terms="CC0, by BigBio's word",
    types=("GENE",),
    linked=True,
    parts={"train": "NLMgene_Train.PubTator", "test": "NLMgene_Test.PubTator"},
    selection="",
    scored=("test",),
)
TMVAR3 = Corpus(
    name="tmvar3",
    task="entities",
    read=_CURATED,
    source=Files(_AIONER, checksums("tmvar3")),
    title="tmVar3",
    terms="none stated; AIONER, which holds this edition, is under the MIT licence",
    types=("GENE", "DISEASE", "SPECIES", "VARIANT", "CELL_LINE"),
    linked=True,
    parts={"train": "tmVar3_Train.PubTator", "test": "tmVar3_Test.PubTator"},
    training=("train", "test"),
    selection="",
    scored=(),
)
