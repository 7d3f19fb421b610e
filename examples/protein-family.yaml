# Contacts and effects of mutations, from an aligned protein family. Give it the alignment:
#   lcd train examples/protein-family.yaml --data family.a2m --out runs/family
data:
  distinct: true
  weight-identity: 0.8  # a clade of near copies counts as one sequence

hidden: 400
trainer: pcd
k: 2
epochs: 120
rate: 0.3
weight-decay: 0.006  # the setting to try first: short families want less, long ones more
