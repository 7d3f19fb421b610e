"""Writes those files of this folder that must come from other people's writers."""

import io
import zipfile

import numpy as np
import scipy.io
import scipy.sparse

table = np.array([[1, 1, 1, 0], [0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]])

scipy.io.savemat("version-4.mat", {"x": table.astype(float)}, format="4")
with zipfile.ZipFile("bzip2.zip", "w", zipfile.ZIP_BZIP2) as archive:
    archive.writestr("table.csv", "0,1\n1,0\n")
for layout in "coo", "bsr":
    scipy.sparse.save_npz(f"sparse-{layout}.npz", scipy.sparse.coo_array(table).asformat(layout))
np.save("long-codes.npy", np.array([[999000011000000103], [999000011000000104]]))

# MATLAB tags a logical sparse array's values as doubles (9), though each takes a byte (2).
saved = io.BytesIO()
scipy.io.savemat(saved, {"x": scipy.sparse.csc_matrix(table > 0)})
content = bytearray(saved.getvalue())
assert content[-16:-8] == bytes([2, 0, 0, 0, 5, 0, 0, 0])
content[-16] = 9
with open("logical-sparse.mat", "wb") as out:
    out.write(content)
