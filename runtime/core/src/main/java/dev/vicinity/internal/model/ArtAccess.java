package dev.vicinity.internal.model;

import com.jme3.asset.AssetManager;
import com.jme3.texture.Image;
import java.nio.ByteBuffer;

/**
 * What one load of a model gets its memory and images from, so that they can be counted, shared and freed. A call throws a
 * {@code CancellationException} once the load is no longer wanted.
 */
public interface ArtAccess {
    /** Zeroed direct memory in the machine's byte order. It is freed with the model, or when the load fails. */
    ByteBuffer allocate(int bytes);

    /** The one shared image of a source. It is a white pixel until something needs it decoded. */
    Image image(ImageSource source);

    /** For material definitions. */
    AssetManager manager();
}
