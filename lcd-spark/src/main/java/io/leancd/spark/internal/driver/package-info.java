/** The command line as a Spark driver. */
@NullMarked
package io.leancd.spark.internal.driver;

import org.jspecify.annotations.NullMarked;
