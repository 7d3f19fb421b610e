/** What runs on the executors, and how it gets there. */
@NullMarked
package io.leancd.spark.internal;

import org.jspecify.annotations.NullMarked;
