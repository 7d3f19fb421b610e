/** A step-size policy that searches along the direction of each update. */
module io.leancd.linesearch {
  requires io.leancd.api;

  provides io.leancd.api.spi.StepSizePolicy with
      io.leancd.linesearch.internal.LineSearch;
}
