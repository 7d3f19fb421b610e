/** LCD on Apache Spark: a cluster for its long jobs, and a stage for pipelines. */
@NullMarked
package io.leancd.spark;

import org.jspecify.annotations.NullMarked;
