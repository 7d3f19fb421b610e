/** What Python cannot do quickly from its side. The package {@code leancd} is the only caller. */
@NullMarked
package io.leancd.python.internal;

import org.jspecify.annotations.NullMarked;
