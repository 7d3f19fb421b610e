/** Section 4 of the LCD paper: Tables 1 and 2, and Figures 3 to 5. */
@NullMarked
package io.leancd.cli.internal.bench.paper;

import org.jspecify.annotations.NullMarked;
