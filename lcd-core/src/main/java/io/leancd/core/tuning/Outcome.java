package io.leancd.core.tuning;

import io.leancd.api.Warning;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param score none if it failed
 * @param faults what the check found, or why it failed
 * @param parametersSha256 of its model; empty if it failed
 */
record Outcome(@Nullable Score score, List<Warning> faults, String parametersSha256, double seconds)
    implements Serializable {}
