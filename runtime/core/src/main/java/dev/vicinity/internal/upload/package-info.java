/** Sends meshes, textures and shaders to the graphics card before they are drawn, so many bytes a frame. */
@NullMarked
package dev.vicinity.internal.upload;

import org.jspecify.annotations.NullMarked;
