/**
 * From a file's cells to a model's rows: choosing columns and rows, fitting and replaying
 * preprocessing.
 */
@NullMarked
package io.leancd.datasets.internal.load;

import org.jspecify.annotations.NullMarked;
