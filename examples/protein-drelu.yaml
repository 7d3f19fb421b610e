# Sparse dReLU units for a protein family, with the settings of Tubiana, Cocco and Monasson's library PGM.
#   lcd train examples/protein-drelu.yaml --data WW_domain_MSA.fasta --out runs/ww-drelu
data:
  distinct: true
  weight-identity: 0.9
hidden: 50
hidden-type: drelu
trainer: pcd
k: 10
epochs: 300
optimizer: adam
adam:
  beta1: 0.99
  beta2: 0.99
  epsilon: 0.001
rate: 0.005
l1-squared: 0.25
