# Predicts MNIST's digits; docs/training.md has its error. Then: lcd predict RUN --data mnist:test --out digits.csv
data:
  path: mnist  # after 'lcd datasets fetch mnist'
  scale: true
  binarize: none
  target: label

hidden: 1000
generative-weight: 0.03
trainer: cd
k: 1
epochs: 40
optimizer: adam
weight-decay: 5e-6
