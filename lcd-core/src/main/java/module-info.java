/** Training, inference, evaluation and model files. */
@SuppressWarnings("module") // The module of stacks is compiled after this one.
module io.leancd.core {
  requires transitive io.leancd.api;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires com.google.guice;
  requires commons.math3;
  requires jakarta.inject;
  requires jdk.incubator.vector;

  exports io.leancd.core;
  exports io.leancd.core.tuning;
  exports io.leancd.core.internal.stages to
      io.leancd.dbn;

  opens io.leancd.core.tuning to
      com.fasterxml.jackson.databind;

  provides io.leancd.api.spi.CostModel with
      io.leancd.core.internal.adaptive.MachineCosts,
      io.leancd.core.internal.adaptive.PaperCosts;
  provides io.leancd.api.spi.Sampler with
      io.leancd.core.internal.gibbs.PlainSampler,
      io.leancd.core.internal.adaptive.AdaptiveSampler;
  provides io.leancd.api.spi.StepSizePolicy with
      io.leancd.core.internal.schedule.ConstantRate,
      io.leancd.core.internal.schedule.LinearDecay,
      io.leancd.core.internal.schedule.InverseTimeDecay;
  provides io.leancd.api.spi.Trainer with
      io.leancd.core.internal.trainers.CdTrainer,
      io.leancd.core.internal.trainers.PcdTrainer,
      io.leancd.core.internal.trainers.MlTrainer,
      io.leancd.core.internal.trainers.RenewedTrainer,
      io.leancd.core.internal.trainers.PttTrainer;
}
