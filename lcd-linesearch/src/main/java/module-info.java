/**
 * Step-size policies that choose the rate: by a search along each direction, or from successive
 * gradients.
 */
module io.leancd.linesearch {
  requires io.leancd.api;

  provides io.leancd.api.spi.StepSizePolicy with
      io.leancd.linesearch.internal.AdaptiveRate,
      io.leancd.linesearch.internal.LineSearch;
}
