"""LCD's readers against the programs that write the files."""

import gzip
import shutil
import subprocess
from itertools import product

import h5py
import jpype
import numpy as np
import pytest
import scipy.io
from leancd import RBM
from leancd._jobs import run
from leancd._jvm import java
from leancd._settings import as_java
from scipy import sparse

needs_bcftools = pytest.mark.skipif(shutil.which("bcftools") is None, reason="bcftools is not installed")
RNG = np.random.default_rng(0)
TABLE = RNG.integers(0, 100, (37, 11)) * (RNG.random((37, 11)) < 0.4)


def read(path, **options):
    def load(monitor):
        plain = {"visible": "gaussian", "data.standardize": False, "data.path": str(path)}
        settings = as_java(plain | {f"data.{key}": value for key, value in options.items()})
        data = java("datasets.DataLoader").create().forTraining(settings).training()
        rows = [jpype.JFloat[data.columns()] for _ in range(data.rows())]
        for place, row in enumerate(rows):
            data.copyValues(place, row)
        return np.array(rows)

    return run(load)


def assert_cuts_are_refused(path, **options):
    whole = path.read_bytes()
    for share in (0.1, 0.3, 0.5, 0.7, 0.9, 0.98):
        path.write_bytes(whole[: int(share * len(whole))])
        with pytest.raises(ValueError, match=path.name):
            read(path, **options)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "<u2", ">i2", ">u4", "<i8", "u8", "f2", ">f4", "f8"])
@pytest.mark.parametrize("libver", ["earliest", "v110"])
def test_hdf5_types(tmp_path, dtype, libver):
    cells = (TABLE - 20 * ("u" not in dtype and dtype != "?")).astype(dtype)
    with h5py.File(tmp_path / "a.h5", "w", libver=libver) as file:
        file["group/x"] = cells
        file["title"] = "text"
        file["link"] = h5py.ExternalLink("other.h5", "/x")
        file["group/loop"] = file["group"]
    np.testing.assert_array_equal(read(tmp_path / "a.h5"), cells)


@pytest.mark.parametrize("libver", ["earliest", "v110", "v114"])
@pytest.mark.parametrize(
    "storage",
    [
        {},
        {"chunks": (5, 4)},
        {"chunks": (37, 11), "compression": "gzip"},
        {"chunks": (10, 11), "compression": "lzf"},
        {"chunks": (8, 3), "compression": "gzip", "shuffle": True, "fletcher32": True},
        {"chunks": (2, 11), "maxshape": (None, 11), "compression": "gzip"},
        {"chunks": (4, 4), "maxshape": (None, 11)},
        {"chunks": (4, 4), "maxshape": (50, 11)},
    ],
    ids=str,
)
def test_hdf5_storage(tmp_path, storage, libver):
    with h5py.File(tmp_path / "a.h5", "w", libver=libver) as file:
        file.create_dataset("x", data=TABLE, **storage)
    np.testing.assert_array_equal(read(tmp_path / "a.h5"), TABLE)
    np.testing.assert_array_equal(read(tmp_path / "a.h5", samples="columns"), TABLE.T)
    assert_cuts_are_refused(tmp_path / "a.h5")


@pytest.mark.parametrize("maxshape", [(37, None), (50, 20), (None, None)], ids=str)
def test_hdf5_that_may_grow_sideways_is_read_or_refused_by_its_layout(tmp_path, maxshape):
    for libver in "earliest", "v110":
        with h5py.File(tmp_path / f"{libver}.h5", "w", libver=libver) as file:
            file.create_dataset("x", data=TABLE, chunks=(4, 4), maxshape=maxshape)
    np.testing.assert_array_equal(read(tmp_path / "earliest.h5"), TABLE)
    with pytest.raises(ValueError, match="default libver"):
        read(tmp_path / "v110.h5")


@pytest.mark.parametrize("libver", ["earliest", "v110"])
@pytest.mark.parametrize("storage", [{}, {"maxshape": (None, 3)}, {"maxshape": (None, 3), "compression": 1}], ids=str)
def test_hdf5_of_many_chunks(tmp_path, libver, storage):
    cells = np.arange(30_000.0).reshape(-1, 3)
    with h5py.File(tmp_path / "a.h5", "w", libver=libver) as file:
        file.create_dataset("x", data=cells, chunks=(1, 2), **storage)
    np.testing.assert_array_equal(read(tmp_path / "a.h5"), cells)


@pytest.mark.parametrize("libver", ["earliest", "v110"])
@pytest.mark.parametrize("fill", [0, 7, np.nan])
@pytest.mark.parametrize("maxshape", [None, (None, 3, 5)])
def test_hdf5_chunks_that_were_never_written_have_the_fill_value(tmp_path, fill, libver, maxshape):
    with h5py.File(tmp_path / "a.h5", "w", libver=libver) as file:
        cube = file.create_dataset("x", (20, 3, 5), "f4", chunks=(4, 2, 2), fillvalue=fill, maxshape=maxshape)
        cube[:2], cube[13, 2, 1] = 1, 2
        expected = cube[:].reshape(20, 15)
    if libver == "earliest":
        np.testing.assert_array_equal(read(tmp_path / "a.h5"), expected)
    else:
        with pytest.raises(ValueError, match="chunks left unwritten"):
            read(tmp_path / "a.h5")


@pytest.mark.parametrize("storage", [{}, {"chunks": (300, 700), "compression": "gzip"}], ids=str)
def test_hdf5_of_several_slabs_and_in_gzip(tmp_path, storage):
    cells = np.arange(1100 * 1000.0).reshape(1100, 1000)
    with h5py.File(tmp_path / "a.h5", "w", userblock_size=1024) as file:
        file.create_dataset("x", data=cells, **storage)
    (tmp_path / "a.h5.gz").write_bytes(gzip.compress((tmp_path / "a.h5").read_bytes(), 1))
    np.testing.assert_array_equal(read(tmp_path / "a.h5.gz"), cells)


@pytest.mark.parametrize("storage", [{"fletcher32": True}, {"compression": "gzip"}], ids=str)
def test_a_changed_chunk_is_refused(tmp_path, storage):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        chunk = file.create_dataset("x", data=TABLE, chunks=TABLE.shape, **storage).id.get_chunk_info(0)
    content = bytearray((tmp_path / "a.h5").read_bytes())
    content[chunk.byte_offset + chunk.size // 2] ^= 1
    (tmp_path / "a.h5").write_bytes(content)
    with pytest.raises(ValueError, match="damaged"):
        read(tmp_path / "a.h5")


def test_hdf5_that_cannot_be_read_says_why(tmp_path):
    with h5py.File(tmp_path / "virtual.h5", "w") as file:
        file.create_virtual_dataset("x", h5py.VirtualLayout((5, 5), "f4"))
    with pytest.raises(ValueError, match="a part of HDF5 that LCD does not read"):
        read(tmp_path / "virtual.h5")
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.create_dataset("scaled", data=TABLE, scaleoffset=0)
        file.create_dataset("empty", (5, 5), "f4")
    with pytest.raises(ValueError, match="compression='gzip'"):
        read(tmp_path / "a.h5", variable="scaled")
    with pytest.raises(ValueError, match="never written"):
        read(tmp_path / "a.h5", variable="empty")


@pytest.mark.parametrize("layout", ["csr", "csc"])
def test_anndata(tmp_path, layout):
    matrix = sparse.coo_array(TABLE).asformat(layout)
    with h5py.File(tmp_path / "a.h5ad", "w") as file:
        file.create_group("X").attrs.update({"encoding-type": f"{layout}_matrix", "shape": matrix.shape})
        file["X"].update({name: getattr(matrix, name) for name in ("data", "indices", "indptr")})
    np.testing.assert_array_equal(read(tmp_path / "a.h5ad"), TABLE)


def test_cell_ranger_has_a_row_for_each_cell(tmp_path):
    genes = sparse.csc_array(TABLE.T)
    with h5py.File(tmp_path / "a.h5", "w") as file:
        parts = {name: getattr(genes, name) for name in ("data", "indices", "indptr", "shape")}
        file.create_group("matrix").update(parts, barcodes=[b"AC"] * len(TABLE))
    np.testing.assert_array_equal(read(tmp_path / "a.h5", variable="/matrix"), TABLE)


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize("kind", [sparse.coo_array, sparse.coo_matrix])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "dia", "bsr"])
def test_sparse_npz(tmp_path, layout, kind, compressed):
    # The entry in the corner comes twice.
    entries = sparse.coo_array(TABLE[:36, :10])
    matrix = kind((np.r_[entries.data, 2, 3], (np.r_[entries.row, 35, 35], np.r_[entries.col, 9, 9])))
    sparse.save_npz(
        tmp_path / "a.npz", matrix.tobsr((3, 2)) if layout == "bsr" else matrix.asformat(layout), compressed
    )
    np.testing.assert_array_equal(read(tmp_path / "a.npz"), sparse.load_npz(tmp_path / "a.npz").toarray())
    assert_cuts_are_refused(tmp_path / "a.npz")


@pytest.mark.parametrize(
    ("dense", "symmetry", "field"),
    [
        *product([True, False], ["general", "symmetric", "skew-symmetric"], ["real", "integer"]),
        *product([False], ["general", "symmetric"], ["pattern"]),
    ],
)
def test_matrix_market(tmp_path, dense, symmetry, field):
    square = TABLE[:11]
    cells = {"general": TABLE, "symmetric": square + square.T, "skew-symmetric": square - square.T}[symmetry]
    cells = cells / 8 if field == "real" else cells
    path = tmp_path / "a.mtx"
    scipy.io.mmwrite(path, cells if dense else sparse.coo_array(cells), "a comment", field, symmetry=symmetry)
    np.testing.assert_array_equal(read(path), sparse.coo_array(scipy.io.mmread(path, spmatrix=False)).toarray())
    path.write_text("".join(path.read_text().splitlines(True)[:-1]))
    with pytest.raises(ValueError, match="ends too soon"):
        read(path)


def bcftools(*arguments):
    done = subprocess.run(["bcftools", *map(str, arguments)], capture_output=True, text=True, check=True)
    assert "[W::" not in done.stderr
    return done.stdout


def haplotypes(path):
    """As bcftools reads them."""
    lines = bcftools("query", "-f", r"[%GT ]\n", path).replace("|", " ").replace("/", " ").replace(".", "nan")
    return np.loadtxt(lines.splitlines()).T


def write_vcf(path, mark, records=900):
    rng = np.random.default_rng(1)
    lines = [
        "##fileformat=VCFv4.2\n##contig=<ID=1>\n##contig=<ID=X>",
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
        '##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Depth">',
        "\t".join(
            ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT"] + [f"N{k}" for k in range(30)]
        ),
    ]
    for at in range(records):
        alternatives = ["C", "G", "AT"][: 1 + (at % 7 == 0) + (at % 14 == 0)]
        alleles = rng.integers(len(alternatives) + 1, size=(30, 2)).astype(str)
        alleles[rng.random((30, 2)) < 0.02] = "."
        fixed = ["1X"[2 * at // records], str(10 * at + 1), f"rs{at}", "A", ",".join(alternatives), ".\tPASS\t.\tGT:DP"]
        lines.append("\t".join(fixed + [f"{mark.join(call)}:9" for call in alleles]))
    path.write_text("\n".join(lines) + "\n")


@needs_bcftools
@pytest.mark.parametrize("mark", ["|", "/"])
@pytest.mark.parametrize("packing", ["v", "z"])
def test_vcf(tmp_path, mark, packing):
    write_vcf(tmp_path / "typed.vcf", mark)
    path = tmp_path / ("a.vcf" if packing == "v" else "a.vcf.gz")
    bcftools("view", "-O", packing, "-o", path, tmp_path / "typed.vcf")
    bcftools("norm", "-m-", "-o", tmp_path / "split.vcf", path)
    expected = haplotypes(tmp_path / "split.vcf")
    genotypes = expected[::2] + expected[1::2]
    np.testing.assert_array_equal(read(path), expected if mark == "|" else genotypes)
    np.testing.assert_array_equal(read(path, calls="genotypes"), genotypes)
    assert_cuts_are_refused(path)


@needs_bcftools
@pytest.mark.parametrize("mark", ["|", "/"])
def test_bcftools_reads_and_indexes_our_samples(tmp_path, mark):
    write_vcf(tmp_path / "a.vcf", mark)
    rbm = RBM(4, n_iter=1, trainer="cd", check_fit=False, random_state=1).fit(tmp_path / "a.vcf")
    samples = rbm.sample(60, steps=3)
    rbm.write(samples, tmp_path / "new.vcf.gz")
    bcftools("index", tmp_path / "new.vcf.gz")
    theirs = haplotypes(tmp_path / "new.vcf.gz")
    np.testing.assert_array_equal(theirs if mark == "|" else theirs[::2] + theirs[1::2], samples.astype(float))
    found = bcftools("query", "-r", "X:4551", "-f", r"%ID %REF %ALT\n", tmp_path / "new.vcf.gz")
    assert found == "rs455 A C\nrs455 A G\n"


def test_filled_haplotypes_keep_their_people(tmp_path):
    head = "##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT Him Her Other\n"
    records = ["X 1 . A G . . . GT 1 0|1 0", "X 2 . A G . . . GT 0 1|1 1"]
    (tmp_path / "x.vcf").write_text((head + "\n".join(records) + "\n").replace(" ", "\t"))
    rbm = RBM(2, n_iter=1, trainer="cd", check_fit=False, random_state=1).fit(tmp_path / "x.vcf")
    rbm.write(rbm.impute(tmp_path / "x.vcf"), tmp_path / "out.vcf")
    assert (tmp_path / "out.vcf").read_text().replace("\t", " ").splitlines()[-3:] == [head.splitlines()[1], *records]
