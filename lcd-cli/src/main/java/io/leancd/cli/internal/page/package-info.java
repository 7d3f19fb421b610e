/** Pages of text, tables, charts and pictures, each written as one file that needs no network. */
@NullMarked
package io.leancd.cli.internal.page;

import org.jspecify.annotations.NullMarked;
