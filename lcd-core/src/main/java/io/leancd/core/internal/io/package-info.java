/** The safetensors format, and models and checkpoints in it. */
@NullMarked
package io.leancd.core.internal.io;

import org.jspecify.annotations.NullMarked;
