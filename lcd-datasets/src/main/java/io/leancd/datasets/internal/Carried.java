package io.leancd.datasets.internal;

import java.util.List;

/** A column that goes along with the rows, which is published as TextColumn. */
public record Carried(String name, List<String> values) {}
