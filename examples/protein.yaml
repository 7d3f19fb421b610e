# A categorical RBM on an aligned protein family. Give it the alignment:
#   lcd train examples/protein.yaml --data WW_domain_MSA.fasta --out runs/ww
data:
  distinct: true        # drop repeated sequences,
  validation-every: 5   # and hold out numbers 5, 10, ... of the rest

hidden: 12  # few enough for an exact likelihood
trainer: pcd
k: 2
epochs: 100
rate: 0.2
momentum: 0.5
