/** The test that every presenter is to pass. */
@NullMarked
package dev.vicinity.contract;

import org.jspecify.annotations.NullMarked;
