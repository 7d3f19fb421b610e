package io.leancd.benchmarks;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.DenseSummer;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.PackedMatrix;
import io.leancd.core.internal.kernel.RowLists;
import io.leancd.core.internal.kernel.SumKernels;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The parts of a half step, in microseconds for one chain of a block. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(HalfStepBenchmark.CHAINS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls the setup.
public class HalfStepBenchmark {
  static final int CHAINS = 100;

  /** Inputs by outputs: MNIST upward, genomes downward, and a wide layer in both directions. */
  @Param({"784x500", "100x805", "9660x500", "500x9660"})
  public String shape;

  private final Random random = new Random(1);
  private final RowLists lists = new RowLists(CHAINS);
  private int inputs;
  private int outputs;
  private float[][] weights;
  private PackedMatrix packed;
  private PackedMatrix transpose;
  private FloatMatrix floats;
  private DenseSummer dense;
  private States cameOn;
  private long[][] wentOff;
  private long[][] open;
  private float[][] real;
  private int[] masks;
  private int[][] sums;
  private float[][] products;
  private float[] thresholds;
  private long[] on;
  private long key;

  /** Draws the weights and the states. */
  @Setup
  public void setUp() {
    inputs = Integer.parseInt(shape.substring(0, shape.indexOf('x')));
    outputs = Integer.parseInt(shape.substring(shape.indexOf('x') + 1));
    weights = normals(inputs, outputs);
    packed = new PackedMatrix(inputs, outputs);
    transpose = new PackedMatrix(outputs, inputs);
    roundAndTranspose();
    floats = FloatMatrix.of(weights, outputs);
    dense = new DenseSummer(packed);
    cameOn = bits(inputs, 0.15);
    wentOff = bits(inputs, 0.15).bits();
    open = bits(outputs, 0.2).bits();
    real = normals(CHAINS, inputs);
    masks = transpose.newMasks();
    sums = new int[CHAINS][States.padded(outputs)];
    products = new float[CHAINS][States.padded(outputs)];
    thresholds = new float[States.padded(outputs)];
    on = new long[Bits.words(outputs)];
  }

  /** The baseline: every weight. */
  @Benchmark
  public int[][] denseSums() {
    dense.sum(cameOn, sums);
    return sums;
  }

  /** The partial dot product, where 30% of the inputs have flipped. */
  @Benchmark
  public long addRows() {
    return packed.addRows(CHAINS, cameOn.bits(), wentOff, sums, lists);
  }

  /** The 20% of the outputs that bounds leave open. */
  @Benchmark
  public int[][] openSums() {
    for (int chain = 0; chain < CHAINS; chain++) {
      transpose.sumRows(open[chain], cameOn.bits()[chain], masks, sums[chain]);
    }
    return sums;
  }

  /** From real states. */
  @Benchmark
  public float[][] product() {
    floats.product(real, CHAINS, inputs, products);
    return products;
  }

  /** From sums to binary states. */
  @Benchmark
  public long[] draws() {
    for (int chain = 0; chain < CHAINS; chain++) {
      Kernels.DRAWS.logits(key++, thresholds, thresholds.length);
      Kernels.DRAWS.logitsToThresholds(1, weights[0], 1, thresholds, thresholds.length);
      Kernels.DRAWS.exceed(sums[chain], 1, thresholds, on, thresholds.length);
    }
    return on;
  }

  /** What follows an update, shared between the chains. */
  @Benchmark
  public PackedMatrix roundAndTranspose() {
    for (int first = 0; first < inputs; first += SumKernels.GROUP) {
      for (int row = first; row < Math.min(inputs, first + SumKernels.GROUP); row++) {
        packed.setRow(row, weights[row], 0x1p11f);
      }
      packed.transposeGroup(first, transpose);
    }
    return transpose;
  }

  private float[][] normals(int rows, int columns) {
    float[][] values = new float[rows][States.padded(columns)];
    for (float[] row : values) {
      for (int column = 0; column < columns; column++) {
        row[column] = (float) random.nextGaussian();
      }
    }
    return values;
  }

  private States bits(int units, double share) {
    States states = States.binary(CHAINS, units);
    for (long[] chain : states.bits()) {
      for (int unit = 0; unit < units; unit++) {
        if (random.nextDouble() < share) {
          Bits.set(chain, unit);
        }
      }
    }
    return states;
  }
}
