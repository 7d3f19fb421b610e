/** The built-in file formats. */
@NullMarked
package io.leancd.datasets.internal.format;

import org.jspecify.annotations.NullMarked;
