/** Free energies, partition functions and the other measures of a model's quality. */
@NullMarked
package io.leancd.core.internal.likelihood;

import org.jspecify.annotations.NullMarked;
