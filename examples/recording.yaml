# Cell assemblies in a sparse recording: a row for each frame, and a 0 or 1 for each cell.
#   lcd train examples/recording.yaml --data frames.npz --out runs/recording
hidden: 40         # twice the assemblies that you expect, and at least 20
hidden-type: relu  # silent, or active by degrees, as an assembly is
trainer: cd        # for weights to read; for samples, take renewed
k: 1
epochs: 100
optimizer: adam
rate: 0.02
l1-squared: 0.25   # a unit pays less for one assembly than for a mixture of several
