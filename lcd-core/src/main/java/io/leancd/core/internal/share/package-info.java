/** Work that is shared among the threads of this machine, or among a cluster. */
@NullMarked
package io.leancd.core.internal.share;

import org.jspecify.annotations.NullMarked;
