/** Finds standing entities by place, by type and along rays, rows included. Each index is made when it is first asked. */
@NullMarked
package dev.vicinity.internal.query;

import org.jspecify.annotations.NullMarked;
