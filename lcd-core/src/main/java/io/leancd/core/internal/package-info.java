/** The engine. Nothing in an internal package is a stable API. */
@NullMarked
package io.leancd.core.internal;

import org.jspecify.annotations.NullMarked;
