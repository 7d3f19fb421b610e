/** From statistics to new parameters: centring, penalties and optimizers. */
@NullMarked
package io.leancd.core.internal.update;

import org.jspecify.annotations.NullMarked;
