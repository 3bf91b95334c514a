/** What moves a model, where jME's own classes stray from glTF: morphs, keyframes and lights. It reads no file. */
@NullMarked
package dev.vicinity.internal.pose;

import org.jspecify.annotations.NullMarked;
