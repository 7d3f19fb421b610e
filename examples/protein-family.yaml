# Contacts and effects of mutations, from an aligned protein family. Give it the alignment:
#   lcd train examples/protein-family.yaml --data family.a2m --out runs/family
# For mutations, average over several seeds. For new sequences, see protein.yaml.
data:
  distinct: true
  weight-identity: 0.8  # a clade of near copies counts as one sequence

hidden: 100
trainer: cd             # fits the surroundings of real sequences, which is where mutants lie
k: 1
epochs: 25
optimizer: adam         # rare letters learn as fast as common ones
rate: 0.015
weight-decay: 0.003
