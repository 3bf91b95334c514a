/** The options of streaming calls. Each class sets only what it was told, and checks each value as it is given. */
@NullMarked
package dev.vicinity.option;

import org.jspecify.annotations.NullMarked;
