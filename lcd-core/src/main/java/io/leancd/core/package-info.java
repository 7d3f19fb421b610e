/** The entry points for Java programs: training, model files and the use of a trained model. */
@NullMarked
package io.leancd.core;

import org.jspecify.annotations.NullMarked;
