/**
 * Reads data files, prepares them for a model, and writes results back. Start at {@link
 * io.leancd.datasets.DataLoader}.
 */
@NullMarked
package io.leancd.datasets;

import org.jspecify.annotations.NullMarked;
