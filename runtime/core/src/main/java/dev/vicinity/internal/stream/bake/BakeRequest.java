package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.stream.port.MeshPort;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a bake is asked to do.
 *
 * @param names its placeholders become handles to the stored entities of those names
 * @param spreadsIds whether new ids are to keep apart from those that another branch of the content gets
 * @param storesMesh null leaves that to the mesh
 */
@SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
public record BakeRequest(
        Path path,
        @Nullable Path previous,
        NamedRefs names,
        byte[] handEdits,
        boolean spreadsIds,
        MeshPort mesh,
        @Nullable Boolean storesMesh) {
    public BakeRequest(Path path, @Nullable Path previous, MeshPort mesh, @Nullable Boolean storesMesh) {
        this(path, previous, new NamedRefs(), new byte[0], false, mesh, storesMesh);
    }
}
