package io.leancd.datasets.spi;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugin;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A file format. Compression is undone before a format sees the file. */
public interface DataFormat extends Plugin {
  /**
   * Whether the file's name or first bytes are this format's. A file that no format claims is read
   * as a text table.
   */
  boolean recognizes(DataSource source);

  /** The shapes of the file's numeric arrays by name, in a format that names its arrays. */
  default Map<String, List<Integer>> variables(DataSource source) throws IOException {
    return Map.of();
  }

  /**
   * Starts reading. A file too large to keep is read several times, and must give the same rows
   * each time.
   *
   * @param settings the {@code data.*} settings; the variable is set if {@link #variables} has any
   * @param monitor to be told of whatever the format has to guess
   * @throws IOException with a reason in words, if the file is damaged
   */
  RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException;
}
