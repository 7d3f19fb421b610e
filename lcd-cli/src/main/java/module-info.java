/** The {@code lcd} command. */
module io.leancd.cli {
  requires transitive io.leancd.core;
  requires transitive io.leancd.datasets;
  requires com.fasterxml.jackson.annotation;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.yaml;
  requires com.google.common;
  requires commons.math3;
  requires info.picocli;
  requires java.desktop;
  requires jdk.management;
  requires org.yaml.snakeyaml;

  exports io.leancd.cli;

  uses io.leancd.api.spi.Cluster.Connector;

  opens io.leancd.cli.internal to
      info.picocli;
  opens io.leancd.cli.internal.describe to
      info.picocli;
  opens io.leancd.cli.internal.report to
      info.picocli;
  opens io.leancd.cli.internal.root to
      info.picocli;
  opens io.leancd.cli.internal.train to
      info.picocli;
  opens io.leancd.cli.internal.use to
      info.picocli,
      com.fasterxml.jackson.databind;
}
