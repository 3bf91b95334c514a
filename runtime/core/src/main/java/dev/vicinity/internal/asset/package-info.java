/** Models and materials by name, and model files as records. Safe on any thread. */
@NullMarked
package dev.vicinity.internal.asset;

import org.jspecify.annotations.NullMarked;
