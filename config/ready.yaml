# The ready model: its students, and the large tagger that teaches one of them. That tagger needs a GPU:
#   bioglean run ready --preset cpu --configfile config/ready.yaml
# The target `ready_large` packs the teachers in place of the students.
preset: cpu

relations:
  fast: {student: {}}

events:
  refine: {student: {}}

entities:
  corpora: [chemprot, drugprot, biored, bc5cdr, ncbi_disease, nlm_gene, tmvar3]
  student: {}
  tagger:
    rows: 150000
    units: 384
    dropout: 0.15
    selection_step: 5
    pretraining: {epochs: 3, batch_size: 64, learning_rate: 0.005, warmup_steps: 200, clip: 1}
    training: {epochs: 8, batch_size: 64, learning_rate: 0.003, encoder_learning_rate: 0.002, averaging: 0.998}
    teachers:
      count: 3
      invented: 30000
      rows: 250000
      width: 128
      units: 512
      layers: 2
      pretraining: {epochs: 6, batch_size: 64, learning_rate: 0.003, warmup_steps: 200, clip: 1}
      training:
        {epochs: 6, batch_size: 24, learning_rate: 0.0025, encoder_learning_rate: 0.0007, averaging: 0.995, clip: 1}
