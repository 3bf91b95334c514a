package dev.vicinity.internal.model;

import com.jme3.texture.image.ColorSpace;
import java.io.IOException;
import java.io.InputStream;

/**
 * Where an encoded image lies. Its first row is that of the texture coordinate 0, as in glTF.
 *
 * @param name its file's name in the project or, for an image inside a model, such a name as {@code "hall.glb#image0"}
 */
public record ImageSource(String name, ColorSpace space, Opener opener) {
    /** The file in which it lies. */
    public String file() {
        return name.replaceFirst("#image[0-9]+$", "");
    }

    /** Reads the image's bytes from its file afresh. It may be called long after the load, and so holds none of them. */
    public interface Opener {
        InputStream open() throws IOException;
    }
}
