package io.leancd.api.spi;

/** The half step of an average chain, as a {@link CostModel} sees it. Its owner reuses it. */
public final class Workload {
  private final int inputs;
  private final int outputs;
  private boolean real;
  private double rows;
  private double flips;
  private double known;
  private double decided;
  private double preparations;

  public Workload(int inputs, int outputs) {
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Says that the step begins from real states. Returns this. */
  public Workload fromReal() {
    fromBinary(inputs, inputs, 0);
    real = true;
    return this;
  }

  /** Says that the step begins from binary states. Returns this. */
  public Workload fromBinary(double rows, double flips, double known) {
    this.real = false;
    this.rows = rows;
    this.flips = flips;
    this.known = known;
    return this;
  }

  /** Says what to expect of bounds. Returns this. */
  public Workload withBounds(double decided, double preparations) {
    this.decided = decided;
    this.preparations = preparations;
    return this;
  }

  public int inputs() {
    return inputs;
  }

  public int outputs() {
    return outputs;
  }

  public boolean isReal() {
    return real;
  }

  /** The weight rows that a partial product of all outputs adds: flips, ones or zeros. */
  public double rows() {
    return rows;
  }

  /** The inputs that changed since the step before. */
  public double flips() {
    return flips;
  }

  /** The share of the outputs whose sums are known from the step before. */
  public double known() {
    return known;
  }

  /** The share of the outputs that bounds would decide. */
  public double decided() {
    return decided;
  }

  /** This step's share of one {@link BoundProvider.Bounds#prepare}. */
  public double preparations() {
    return preparations;
  }
}
