/** Reads the JSON and the binary data of a glTF file, within stated limits. */
@NullMarked
package dev.vicinity.internal.gltf.data;

import org.jspecify.annotations.NullMarked;
