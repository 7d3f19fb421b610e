/** What a plugin implements to add a file format. */
@NullMarked
package io.leancd.datasets.spi;

import org.jspecify.annotations.NullMarked;
