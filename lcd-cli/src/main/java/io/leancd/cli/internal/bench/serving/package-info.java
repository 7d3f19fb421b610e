/** Times the calls that a service makes. */
@NullMarked
package io.leancd.cli.internal.bench.serving;

import org.jspecify.annotations.NullMarked;
