package io.leancd.cli.internal.bench;

import io.leancd.api.Setting;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.page.Page;
import java.util.List;

/** The experiments of one source. */
public interface Suite {
  /** The word that chooses it on the command line. */
  String name();

  /** Its own keys, which begin with {@code bench.}. */
  default List<Setting<?>> settings() {
    return List.of();
  }

  /** Runs the experiments, and adds what they show to the result and the page. */
  void run(Bench bench, Result result, Page page);
}
