/** Sharing work between threads, and stopping it. */
@NullMarked
package io.leancd.core.internal.threads;

import org.jspecify.annotations.NullMarked;
