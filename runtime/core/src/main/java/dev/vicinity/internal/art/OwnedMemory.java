package dev.vicinity.internal.art;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import com.jme3.texture.Image;
import com.jme3.util.NativeObject;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The meshes, images and buffers that one thing alone holds, and that go when it does. For one thread at a time. */
public final class OwnedMemory {
    private final Set<Mesh> meshes = identitySet();
    private final Set<Image> images = identitySet();
    private final Set<Buffer> allocations = identitySet();

    /** Buffers of its meshes that are another's. */
    private final Set<VertexBuffer> borrowed = identitySet();

    private long directBytes;
    private long otherBytes;

    /** The distinct meshes of a spatial's geometries. */
    public static Set<Mesh> meshesOf(Spatial spatial) {
        Set<Mesh> found = identitySet();
        spatial.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry && geometry.getMesh() != null) {
                found.add(geometry.getMesh());
            }
        });
        return found;
    }

    public void add(@Nullable Buffer buffer) {
        Buffer allocation = buffer == null ? null : NativeMemory.allocationOf(buffer);
        if (allocation != null && allocations.add(allocation)) {
            long bytes = (long) allocation.capacity() * elementBytes(allocation);
            directBytes += allocation.isDirect() ? bytes : 0;
            otherBytes += allocation.isDirect() ? 0 : bytes;
        }
    }

    public void add(Mesh mesh) {
        meshes.add(mesh);
        buffersOf(mesh).forEach(buffer -> add(buffer.getData()));
        for (MorphTarget target : mesh.getMorphTargets()) {
            target.getBuffers().values().forEach(this::add);
        }
    }

    public void add(Image image) {
        images.add(image);
        image.getData().forEach(this::add);
    }

    /** An image that is {@linkplain Pixels#blank blank} for now. */
    public void addBlank(Image image) {
        images.add(image);
    }

    /** What a fresh clone does not share with its original: jME copies the vertices of an animated mesh. */
    public void addCloned(Spatial clone, Spatial original) {
        Set<Mesh> own = meshesOf(clone);
        Set<Mesh> shared = meshesOf(original);
        own.removeIf(shared::contains);
        if (!own.isEmpty()) {
            shared.forEach(mesh -> borrowed.addAll(buffersOf(mesh)));
            meshes.addAll(own);
            own.forEach(mesh -> ownBuffersOf(mesh).forEach(buffer -> add(buffer.getData())));
        }
    }

    /** Memory that is not ours to free, but that goes when this does: objects in the heap, or a library's own. */
    public void addOther(long bytes) {
        otherBytes += bytes;
    }

    public long bytes() {
        return directBytes + otherBytes;
    }

    /** On the frame thread: frees all at once, on the graphics card too. */
    public void free() {
        detach().forEach(NativeMemory::dispose);
        freeAllocations();
    }

    /** Hands all over to another owner, and is left empty. */
    void moveTo(OwnedMemory owner) {
        owner.meshes.addAll(meshes);
        owner.images.addAll(images);
        owner.allocations.addAll(allocations);
        owner.borrowed.addAll(borrowed);
        owner.directBytes += directBytes;
        owner.otherBytes += otherBytes;
        List.of(meshes, images, allocations, borrowed).forEach(Set::clear);
        directBytes = 0;
        otherBytes = 0;
    }

    long directBytes() {
        return directBytes;
    }

    /** Empties the meshes and images, so that none leads to freed memory. Returns what the renderer has copies of. */
    List<NativeObject> detach() {
        Set<NativeObject> objects = identitySet();
        for (Mesh mesh : meshes) {
            List<VertexBuffer> buffers = ownBuffersOf(mesh);
            buffers.stream().filter(OwnedMemory::isFilledWhenDrawn).forEach(buffer -> add(buffer.getData()));
            buffers.forEach(NativeMemory::empty);
            objects.addAll(buffers);
            for (MorphTarget target : mesh.getMorphTargets()) {
                target.getBuffers().values().removeIf(data -> allocations.contains(NativeMemory.allocationOf(data)));
            }
            // jME refuses to count these two kinds.
            if (mesh.getMode() != Mesh.Mode.Hybrid && mesh.getBuffer(VertexBuffer.Type.InterleavedData) == null) {
                mesh.updateCounts();
            }
        }
        images.forEach(Pixels::blank);
        objects.addAll(images);
        meshes.clear();
        images.clear();
        borrowed.clear();
        return objects.stream().filter(object -> object.getId() > 0).toList();
    }

    /** After {@link #detach}, on any thread. */
    void freeAllocations() {
        allocations.forEach(NativeMemory::free);
        allocations.clear();
    }

    /** Hardware skinning allocates these for a mesh of jME's own formats. */
    private static boolean isFilledWhenDrawn(VertexBuffer buffer) {
        return buffer.getBufferType() == VertexBuffer.Type.HWBoneIndex
                || buffer.getBufferType() == VertexBuffer.Type.HWBoneWeight;
    }

    private List<VertexBuffer> ownBuffersOf(Mesh mesh) {
        List<VertexBuffer> buffers = buffersOf(mesh);
        buffers.removeIf(borrowed::contains);
        return buffers;
    }

    private static List<VertexBuffer> buffersOf(Mesh mesh) {
        List<VertexBuffer> buffers =
                new ArrayList<>(List.of(mesh.getBufferList().getArray()));
        for (int level = 0; level < mesh.getNumLodLevels(); level++) {
            buffers.add(mesh.getLodLevel(level));
        }
        return buffers;
    }

    private static int elementBytes(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return Byte.BYTES;
        }
        return buffer instanceof ShortBuffer
                ? Short.BYTES
                : buffer instanceof DoubleBuffer ? Double.BYTES : Float.BYTES;
    }

    private static <T> Set<T> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>(4));
    }
}
