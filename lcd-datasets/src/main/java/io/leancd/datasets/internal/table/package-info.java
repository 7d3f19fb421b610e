/**
 * The columns of an ordinary table: what kind each is, its states, and how its cells are spelled.
 */
@NullMarked
package io.leancd.datasets.internal.table;

import org.jspecify.annotations.NullMarked;
