/** The commands that measure a trained model, put it to work, or bring one from elsewhere. */
@NullMarked
package io.leancd.cli.internal.use;

import org.jspecify.annotations.NullMarked;
