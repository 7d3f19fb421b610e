/** Bounds on a unit's input, and the sampler that uses them alone. */
module io.leancd.bounds {
  requires io.leancd.api;

  provides io.leancd.api.spi.BoundProvider with
      io.leancd.bounds.internal.Triangle,
      io.leancd.bounds.internal.WeightSum;
  provides io.leancd.api.spi.Sampler with
      io.leancd.bounds.internal.BoundSampler;
}
