/** Learning rates that depend on the update's number alone. */
@NullMarked
package io.leancd.core.internal.schedule;

import org.jspecify.annotations.NullMarked;
