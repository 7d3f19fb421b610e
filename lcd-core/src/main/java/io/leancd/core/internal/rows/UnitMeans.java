package io.leancd.core.internal.rows;

/** The {@link Feed#means} of a stage's rows, which take a pass over them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record UnitMeans(double[] values) {}
