package dev.vicinity.internal.model;

import com.jme3.scene.Spatial;
import java.util.List;

/**
 * An opened model file, whose meshes are read only when asked for, so that one house of a town costs one house. Any
 * thread may call it, and several at once. A file that cannot be used is refused with an {@code InputException}.
 */
public interface ModelFile {
    /** The top-level nodes, as they were authored. */
    List<AuthoredNode> nodes();

    /** The file's scene, which the caller does not change. */
    Spatial whole(ArtAccess access);

    /** What a name such as {@code "town.glb#2"} means, given the text after its {@code #}, as a new spatial. */
    Spatial part(String part, ArtAccess access);

    /** Whether a node's place is the product of its parents' matrices, as in glTF, and not what jME makes of them. */
    boolean multipliesMatrices();

    /** The other files that it needs, such as buffers and textures, by their names in the project. */
    List<String> neededFiles();

    /** About how much of the heap it holds while it is open. */
    long heapBytes();
}
