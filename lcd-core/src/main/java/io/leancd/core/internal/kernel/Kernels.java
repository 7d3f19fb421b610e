package io.leancd.core.internal.kernel;

/**
 * The kernels of this JVM, chosen once. The system property {@code lcd.vector} can ask for {@code
 * off}, or for a width of at most {@code 128}, {@code 256} or {@code 512} bits.
 */
public final class Kernels {
  private static final String WANTED = System.getProperty("lcd.vector", "");

  private static final boolean VECTOR = useVectors();

  // The vector classes are loaded only if these branches are taken.
  static final SumKernels SUMS = VECTOR ? VectorSums.create() : new ScalarSums();
  static final Lister LISTER = VECTOR ? VectorLister.create() : new ScalarLister();
  public static final FloatKernels FLOATS = VECTOR ? VectorFloats.create() : new ScalarFloats();
  public static final DrawKernels DRAWS = VECTOR ? VectorDraws.create() : new ScalarDraws();
  static final ProductKernels PRODUCTS = VECTOR ? VectorProducts.create() : new ScalarProducts();
  static final Softplus.Lanes SOFTPLUS = VECTOR ? VectorSoftplus.create() : new ScalarSoftplus();

  static final TailKernels TAILS = VECTOR ? VectorTails.create() : new ScalarTails();
  static final Transposer TRANSPOSER = VECTOR ? VectorTransposer.create() : new ScalarTransposer();

  private Kernels() {}

  /** The 32-bit lanes that a kernel works on at once. */
  public static int lanes() {
    return VECTOR ? Species.LANES : 1;
  }

  /** Such as "vector-256" or "scalar". */
  public static String backend() {
    return VECTOR ? "vector-" + lanes() * Integer.SIZE : "scalar";
  }

  static int widest() {
    return switch (WANTED) {
      case "128" -> 128;
      case "256" -> 256;
      default -> 512;
    };
  }

  /**
   * Asks for a class, since the module need not be in the boot layer: the command line adds it
   * late.
   */
  private static boolean hasVectorApi() {
    try {
      Class.forName("jdk.incubator.vector.IntVector", false, Kernels.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }

  private static boolean useVectors() {
    if (WANTED.equals("off")) {
      return false;
    }
    if (!hasVectorApi()) {
      System.getLogger("io.leancd")
          .log(
              System.Logger.Level.WARNING,
              "LCD is on its scalar path. Start Java with --add-modules jdk.incubator.vector for"
                  + " the same results many times faster.");
      return false;
    }
    return Species.LANES >= 4;
  }
}
