/** The files of an export, as a tool reads and writes them. */
@NullMarked
package dev.vicinity.authoring.text;

import org.jspecify.annotations.NullMarked;
