/** Samplers built on the partial dot product. */
module io.leancd.pdp {
  requires io.leancd.api;

  provides io.leancd.api.spi.Sampler with
      io.leancd.pdp.internal.PdpSampler,
      io.leancd.pdp.internal.CombinedSampler;
}
