/** What every command shares. */
@NullMarked
package io.leancd.cli.internal;

import org.jspecify.annotations.NullMarked;
