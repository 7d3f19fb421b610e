# Artificial haplotypes, and missing calls filled, from a panel of SNPs. Give it the calls:
#   lcd train examples/genomes.yaml --data panel.vcf.gz --out runs/panel
data:
  validation-fraction: 0.2  # shows whether the model copies its rows

trainer: ptt  # populations are clusters that plain chains do not cross
hidden: 64
