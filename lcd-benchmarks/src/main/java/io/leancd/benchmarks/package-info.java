/** JMH benchmarks of the kernels; docs/performance.md says how to run them. */
@NullMarked
package io.leancd.benchmarks;

import org.jspecify.annotations.NullMarked;
