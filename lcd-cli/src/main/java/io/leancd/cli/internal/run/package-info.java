/** What a training run reads and leaves behind: its configuration and its folder. */
@NullMarked
package io.leancd.cli.internal.run;

import org.jspecify.annotations.NullMarked;
