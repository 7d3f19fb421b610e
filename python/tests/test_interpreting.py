import numpy as np
import pandas as pd
import pytest
from leancd import RBM, Data, LCDWarning
from scipy.special import expit

LETTERS = "ACDEFGHIKLMNPQRSTVWY-"


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """Sites 2 and 8 vary together. The wild type has two residues before its sites."""
    rng = np.random.default_rng(0)
    rows = rng.choice(list("ACDE"), (400, 9))
    rows[:, 7] = rows[:, 1]
    path = tmp_path_factory.mktemp("family") / "family.a2m"
    path.write_text(">WT/11-21\nmkACDEACDCE\n" + "".join(f">s{k}\n..{''.join(row)}\n" for k, row in enumerate(rows)))
    return path


@pytest.fixture(scope="module")
def rbm(family):
    return RBM(8, trainer="pcd", n_iter=200, weight_decay=0.002, check_fit=False, random_state=1).fit(family)


def test_contacts_follow_the_formula(rbm, family):
    on = rbm.transform(family)
    weights = rbm.components_.astype(float).reshape(8, 9, 21)
    weights -= weights.mean(axis=2, keepdims=True)
    couplings = np.einsum("hia,hjb,h->iajb", weights, weights, (on * (1 - on)).mean(axis=0))
    couplings[range(9), :, range(9)] = 0
    norms = np.sqrt((couplings**2).sum(axis=(1, 3)))
    scores = norms - np.outer(norms.sum(0), norms.sum(0)) / norms.sum()
    found = rbm.contacts(family)
    assert (len(found), found.i[0], found.j[0]) == (36, 2, 8)
    np.testing.assert_allclose(found.score, scores[found.i - 1, found.j - 1], atol=1e-5)
    np.testing.assert_allclose(rbm.couplings(family), couplings.reshape(189, 189), atol=1e-5)
    assert (lambda far: (far.j - far.i).min())(rbm.contacts(family, min_distance=5)) == 5


def test_mutants_have_the_scores_of_the_rows_that_they_stand_for(rbm, family, tmp_path):
    (tmp_path / "rows.fa").write_text(">wt\nACDEACDCE\n>one\nAADEACDCE\n>two\nAADEACDAE\n")
    energies = rbm.free_energy(tmp_path / "rows.fa")
    mutants = pd.Series(["C14A", "C14A:C20A", "M11A", None], index=[5, 6, 7, 8])
    with pytest.warns(LCDWarning, match="M11A"):
        scores = rbm.score_mutations(family, "WT", mutants)
    assert list(scores.index) == [5, 6, 7, 8]
    np.testing.assert_allclose(scores, [*(energies[0] - energies[1:]), np.nan, np.nan], atol=1e-5)
    singles = rbm.score_mutations(family, 0)
    assert len(singles) == 9 * 19
    assert singles["C14A"] == scores[5]
    (tmp_path / "wt.fa").write_text(">mine\nACDEACDCE\n")
    (tmp_path / "scan.csv").write_text("mutant,fitness\nC2A,1\n")
    assert rbm.score_mutations(family, tmp_path / "wt.fa", tmp_path / "scan.csv")["C2A"] == scores[5]


@pytest.mark.parametrize(
    ("reference", "message"),
    [("WT", "'W14A' has W at residue 14"), ("other", "neither a file"), (["W14A"], "give a name"), (401, "0 to 400")],
)
def test_a_wrong_letter_or_reference_is_named(rbm, family, reference, message):
    with pytest.raises(ValueError, match=message):
        rbm.score_mutations(family, reference, ["W14A"])


def test_the_most_important_unit_is_that_of_the_coupled_sites(rbm, family):
    units = rbm.hidden_units(family)
    assert units.importance.is_monotonic_decreasing
    assert {name[:2] for name in list(units.strongest.iloc[0])[:2]} == {"v2", "v8"}


def test_held_hidden_units(bits):
    rbm = RBM(2, check_fit=False, random_state=1).fit(bits)
    samples = rbm.sample(4000, hidden={"h1": 1, 1: 0})
    np.testing.assert_allclose(samples.mean(axis=0), expit(rbm.intercept_visible_ + rbm.components_[0]), atol=0.03)
    with pytest.raises(ValueError, match="hidden has 'h3=1'"):
        rbm.sample(hidden={"h3": 1})


def test_export_and_write(rbm, tmp_path):
    rbm.export(tmp_path / "model.npz")
    rbm.export(tmp_path / "model.csv", zero_sum=True)
    with np.load(tmp_path / "model.npz") as arrays:
        np.testing.assert_array_equal(arrays["weights"], rbm.components_.T)
        assert list(arrays["unit_names"]) == rbm.unit_names_
    table = pd.read_csv(tmp_path / "model.csv", index_col="unit")
    np.testing.assert_allclose(table.loc[[f"v3={letter}" for letter in LETTERS]].sum(), 0, atol=1e-5)
    samples = rbm.sample(5)
    rbm.write(samples, tmp_path / "new.fasta")
    assert (tmp_path / "new.fasta").read_text().split()[1::2] == ["".join(row) for row in samples.to_numpy()]


def test_chosen_sites_keep_their_numbers(family):
    rbm = RBM(2, n_iter=1, check_fit=False, random_state=1).fit(Data(family, sites="4-6"))
    assert sorted(map(tuple, rbm.contacts(family)[["i", "j"]].to_numpy())) == [(4, 5), (4, 6), (5, 6)]
