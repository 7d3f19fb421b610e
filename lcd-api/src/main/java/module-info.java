/** The extension points of LCD, and the values that they pass. */
module io.leancd.api {
  requires transitive org.jspecify;

  exports io.leancd.api;
  exports io.leancd.api.spi;

  uses io.leancd.api.spi.BoundProvider;
  uses io.leancd.api.spi.CostModel;
  uses io.leancd.api.spi.Sampler;
  uses io.leancd.api.spi.StepSizePolicy;
  uses io.leancd.api.spi.Trainer;
}
