"""Writes the files in this folder, so that the readers are tested against other people's writers."""

import h5py
import numpy as np
import scipy.io
import scipy.sparse

table = np.array([[0, 1, 2], [3, 0, 5]])
cube = np.arange(12).reshape(2, 2, 3)

arrays = {}
for code in ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]:
    if code[0] == "f":
        first = [-1.5, 2.0**-24]
    elif code[0] == "b":
        first = [True, False]
    else:
        first = [np.iinfo(code).min, np.iinfo(code).max]
    for mark, end in ("<", "little"), (">", "big"):
        for order in "CF":
            arrays[f"{code}_{end}_{order}"] = np.array([[*first, 1], [0, 1, 0]], mark + code, order=order)
np.savez_compressed("types.npz", **arrays)
np.savez("shapes.npz", cube_C=cube, cube_F=np.asfortranarray(cube), vector=table[0], words=np.array(["a"]))
np.save("pickled.npy", np.array([{}, {}]))
np.save("written.npy", np.array([[0, 0.25, 1]] * 2, "<f4"))
for major in 2, 3:
    with open(f"version{major}.npy", "wb") as out:
        np.lib.format.write_array(out, table, (major, 0))
scipy.sparse.save_npz("sparse.npz", scipy.sparse.csr_matrix(table))

variables = {
    "dense": table.astype(float),
    "single": table.astype("f4"),
    "bytes": table.astype("u1"),
    "sparse": scipy.sparse.csc_matrix(table.astype(float)),
    "logical": table > 0,
    "sparse_logical": scipy.sparse.csc_matrix(table > 0),
    "bright": np.array([[200, 255]], "u1"),
    "cube": cube,
    "labels": np.array([[7], [8]]),
    "complex": table * 1j,
    "text": "abc",
    "struct": {"x": table},
}
scipy.io.savemat("scipy.mat", variables)
scipy.io.savemat("compressed.mat", variables, do_compression=True)

with h5py.File("arrays.h5", "w") as file:
    file["group/plain"] = table
    file.create_dataset("lzf", data=np.tile(table, (50, 1)), compression="lzf")
    file["cube"] = cube

# MATLAB 7.3 is HDF5 after a header, with the axes in reverse.
with h5py.File("version73.mat", "w", userblock_size=512) as file:
    columns = variables["sparse"]
    file["dense"] = variables["dense"].T
    file["text"] = np.array([[97], [98]], "u2")
    file.create_group("sparse").update(data=columns.data, ir=columns.indices, jc=columns.indptr)
    file["sparse"].attrs["MATLAB_sparse"] = np.uint64(len(table))
    for name, kind in ("dense", "double"), ("sparse", "double"), ("text", "char"):
        file[name].attrs["MATLAB_class"] = np.bytes_(kind)
with open("version73.mat", "r+b") as out:
    out.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
