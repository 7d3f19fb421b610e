"""The training jobs on which LCD and its peers are timed."""

from dataclasses import dataclass, replace

MNIST = "mnist/train-images-idx3-ubyte.gz"
GENOME = "genome/805_SNP_1000G_real.hapt.zip"
PROTEIN = "protein/WW_domain_MSA.fasta"
BLAT = "mutations/BLAT_ECOLX.a2m.gz"


@dataclass(frozen=True)
class Case:
    k: int
    file: str = MNIST
    reading: str = "--binarize threshold"
    peer: str = "torch"
    trainer: str = "cd"
    visible: str = "binary"
    rows: int = 50_000
    hidden: int = 500
    hidden_type: str = "binary"
    batch: int = 100
    rate: float = 0.01
    epochs: int = 20
    copies: int = 1  # side by side, each with its rows shuffled


CASES = {
    "mnist-cd10": Case(10),
    "f-mnist-cd10": Case(10, reading="--binarize threshold --flip"),
    "mnist-cd1": Case(1),
    "mnist-pcd1": Case(1, peer="sklearn", trainer="pcd"),
    "genome-pcd100": Case(100, GENOME, "--set data.id=1,2", trainer="pcd", rows=4000, hidden=100, batch=2000),
    "gaussian-cd10": Case(10, reading="", visible="gaussian", rate=0.0005),
    "protein-pcd10": Case(10, PROTEIN, "", trainer="pcd", visible="categorical", rows=17_200, hidden=50, epochs=100),
}
CASES["protein-drelu"] = replace(CASES["protein-pcd10"], hidden_type="drelu")
CASES["blat-pcd10"] = replace(CASES["protein-pcd10"], file=BLAT, rows=8400, hidden=200, epochs=10)
CASES["wide-pcd10"] = replace(CASES["genome-pcd100"], k=10, reading="", hidden=500, batch=500, epochs=6, copies=12)
