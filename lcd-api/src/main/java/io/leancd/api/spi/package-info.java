/** The extension points of LCD, and the interfaces through which the engine serves them. */
@NullMarked
package io.leancd.api.spi;

import org.jspecify.annotations.NullMarked;
