/** The trainers cd, pcd and ml, which use the public API alone. */
@NullMarked
package io.leancd.core.internal.trainers;

import org.jspecify.annotations.NullMarked;
