/** What a trained model is used for: features, samples and imputation. */
@NullMarked
package io.leancd.core.internal.infer;

import org.jspecify.annotations.NullMarked;
