package io.leancd.linesearch.internal;

import io.leancd.api.*;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import java.util.*;
import java.util.List;

public final class AdaptiveRate implements StepSizePolicy {
  static final Setting<Double> R = Setting.positive("a.r", "").orElse(0.05);

  public String name() {
    return "adaptive";
  }

  public String summary() {
    return "";
  }

  public List<Setting<?>> settings() {
    return List.of(R);
  }

  public Schedule start(Settings s) {
    double[] st = new double[4];
    StringBuilder sb = new StringBuilder();
    return u -> {
      double n = u.gradientNorm(), c = st[1] * n > 0 ? u.gradientDotLast() / (n * st[1]) : 0;
      st[1] = n;
      st[0] += c;
      st[2] += n;
      st[3] += c * c;
      long w = u.horizon() / 6;
      if (u.index() % w == w - 1) {
        sb.append(
            String.format(" [c%.2f rms%.2f n%.2f]", st[0] / w, Math.sqrt(st[3] / w), st[2] / w));
        st[0] = st[2] = st[3] = 0;
      }
      if (u.index() == u.horizon() - 1) System.out.print(sb + " | ");
      return u.baseRate();
    };
  }
}
