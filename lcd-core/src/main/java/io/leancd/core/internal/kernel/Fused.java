package io.leancd.core.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * {@code a * b + c}, rounded once, on any processor. Without the instruction, as under some virtual
 * machines, {@link Math#fma} is a thousand times slower than doubles that give the same bits.
 */
final class Fused {
  static final boolean IN_HARDWARE = hasInstruction();

  private Fused() {}

  static float multiplyAdd(float a, float b, float c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : inDoubles(a, b, c);
  }

  /** The product is exact. A sum that is rounded to odd can be rounded again (Boldo, Melquiond). */
  static float inDoubles(float a, float b, float c) {
    double product = (double) a * b;
    double sum = product + c;
    double part = sum - product;
    double lost = (product - (sum - part)) + (c - part);
    boolean even = (Double.doubleToRawLongBits(sum) & 1) == 0;
    return (float)
        (even && lost > 0 ? Math.nextUp(sum) : even && lost < 0 ? Math.nextDown(sum) : sum);
  }

  private static boolean hasInstruction() {
    try {
      return Boolean.parseBoolean(
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption("UseFMA")
              .getValue());
    } catch (RuntimeException | LinkageError cannotAsk) {
      // Another kind of JVM, or a runtime without the module: nearly every processor has it.
      return true;
    }
  }
}
