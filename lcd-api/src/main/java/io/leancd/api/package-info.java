/** The values that every module of LCD speaks: settings, data sets, models and progress. */
@NullMarked
package io.leancd.api;

import org.jspecify.annotations.NullMarked;
