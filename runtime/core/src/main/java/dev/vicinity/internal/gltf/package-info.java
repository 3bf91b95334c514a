/** Reads glTF 2.0 and GLB files. Start reading at {@link dev.vicinity.internal.gltf.GltfFile}. */
@NullMarked
package dev.vicinity.internal.gltf;

import org.jspecify.annotations.NullMarked;
