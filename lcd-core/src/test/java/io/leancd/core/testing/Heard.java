package io.leancd.core.testing;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import java.util.ArrayList;
import java.util.List;

/** Keeps the codes of warnings, and the epochs. */
public final class Heard implements Monitor {
  public final List<String> codes = new ArrayList<>();
  public final List<EpochReport> epochs = new ArrayList<>();

  @Override
  public void warning(String code, String message) {
    codes.add(code);
  }

  @Override
  public void epoch(EpochReport report) {
    epochs.add(report);
  }
}
