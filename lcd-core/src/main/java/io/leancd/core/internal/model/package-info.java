/** A model of any depth, prepared for use: its chains, its density and its recognition. */
@NullMarked
package io.leancd.core.internal.model;

import org.jspecify.annotations.NullMarked;
