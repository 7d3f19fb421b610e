package io.leancd.core;

import io.leancd.api.DataSet;
import io.leancd.api.Plot;
import io.leancd.api.Warning;
import io.leancd.core.internal.check.Findings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a {@link Check} found. */
public final class Verdict {
  private final Findings findings;

  Verdict(Findings findings) {
    this.findings = findings;
  }

  /**
   * Whether no test found a fault. Tests can show that a model is wrong, and never that it is
   * right.
   */
  public boolean isSound() {
    return warnings().isEmpty();
  }

  /** One sentence. */
  public String summary() {
    return isSound()
        ? "The check found nothing wrong."
        : "The check found %s: %s."
            .formatted(
                warnings().size() == 1 ? "a fault" : warnings().size() + " faults",
                warnings().stream().map(Warning::code).collect(Collectors.joining(", ")));
  }

  /** The faults, each with a remedy. */
  public List<Warning> warnings() {
    return findings.warnings();
  }

  /**
   * What the tests showed, in plain words, under the topics likelihood, chains, samples,
   * overfitting and features.
   */
  public Map<String, String> findings() {
    return findings.sentences();
  }

  /** The same as numbers, lists of two numbers, and names of methods. */
  public Map<String, Object> figures() {
    return findings.figures();
  }

  public List<Plot> plots() {
    return findings.plots();
  }

  /** The model's samples that were judged. */
  public Optional<DataSet> samples() {
    return findings.samples();
  }

  @Override
  public String toString() {
    return summary();
  }
}
