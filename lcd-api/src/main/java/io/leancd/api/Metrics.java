package io.leancd.api;

/** The names of the figures in an {@link EpochReport}. Not every report has all of them. */
public final class Metrics {
  /** In a stack, such as "layers.0" or "joint". */
  public static final String STAGE = "stage";

  public static final String EPOCH = "epoch";
  public static final String SECONDS = "seconds";
  public static final String RATE = "rate";
  public static final String SAMPLER = "sampler";
  public static final String DECIDED_BY_BOUNDS = "decided_by_bounds";
  public static final String FLIPPED_VISIBLE = "flipped_visible";
  public static final String FLIPPED_HIDDEN = "flipped_hidden";
  public static final String MULTIPLY_ADDS = "multiply_adds";
  public static final String MULTIPLY_ADDS_AVOIDED = "multiply_adds_avoided";
  public static final String MAX_WEIGHT = "max_weight";
  public static final String RECONSTRUCTION_ERROR = "reconstruction_error";
  public static final String PSEUDO_LIKELIHOOD = "pseudo_likelihood";
  public static final String LOG_LIKELIHOOD = "log_likelihood";

  /** The share of the rows with a label whose target is predicted wrongly. */
  public static final String CLASS_ERROR = "class_error";

  /** Goes before any of the last four, for the same figure on the validation rows. */
  public static final String VALIDATION = "validation_";

  public static final String LOG_LIKELIHOOD_KIND = "log_likelihood_kind";
  public static final String LOG_Z = "log_z";
  public static final String LOG_Z_MARGIN = "log_z_margin";
  public static final String LOG_Z_METHOD = "log_z_method";
  public static final String BEST_EPOCH = "best_epoch";

  private Metrics() {}
}
