package dev.vicinity.internal.gltf;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.gltf.data.DataBuffer;
import dev.vicinity.internal.gltf.data.ViewReader;
import dev.vicinity.internal.model.ArtAccess;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/** An opened glTF or GLB file. It holds what the JSON says, and reads the rest when a mesh is asked for. */
public final class GltfFile implements ModelFile {
    private static final Pattern PART = Pattern.compile("(" + AuthoredNodes.NODE_PART + ")?([0-9]{1,9})");

    private final String name;
    private final Document document;
    private volatile boolean buffersFound;
    private volatile boolean checkedForImport;

    private GltfFile(String name, Document document) {
        this.name = name;
        this.document = document;
    }

    public static ModelFile open(ArtFiles files, String name) {
        try {
            return new GltfFile(name, Document.read(files, name));
        } catch (IOException e) {
            throw new InputException("it cannot be read: " + e.getMessage());
        }
    }

    @Override
    public List<AuthoredNode> nodes() {
        findBuffers();
        if (!checkedForImport) {
            ImportCheck.run(document);
            checkedForImport = true;
        }
        return AuthoredNodes.of(document.hierarchy());
    }

    @Override
    public Spatial whole(ArtAccess access) {
        findBuffers();
        try (Load load = new Load(document, access, true)) {
            return new WholeScene(document, name, load).build();
        }
    }

    @Override
    public Spatial part(String part, ArtAccess access) {
        if (part.equals(MovingParts.OUTLINE) || part.startsWith(MovingParts.POSED)) {
            return movingPart(part, access);
        }
        GltfNode node = node(part);
        findBuffers();
        try (Load load = new Load(document, access, false)) {
            load.size().check(List.of(node), false);
            Node spatial = WholeScene.holding(load.unskinned(node));
            Skin skin = node.skin();
            if (skin != null) {
                load.skinned(node, inOwnSpace(node, load.jointMatrices(skin, skin.readInverseBinds(load.reader()))))
                        .forEach(spatial::attachChild);
            }
            if (AuthoredNodes.isTurned(node)) {
                spatial.setLocalTransform(NodePlace.toJme(AuthoredNodes.HALF_TURN));
                spatial = WholeScene.holding(List.of(spatial));
            }
            spatial.setName(node.name());
            return spatial;
        }
    }

    private Spatial movingPart(String part, ArtAccess access) {
        findBuffers();
        try (Load load = new Load(document, access, true)) {
            return part.equals(MovingParts.OUTLINE)
                    ? MovingParts.outline(document, load)
                    : MovingParts.posed(document, node(part.replace(MovingParts.POSED, AuthoredNodes.NODE_PART)), load);
        }
    }

    /** A mesh by itself is read as a node that has nothing else. */
    private GltfNode node(String part) {
        Matcher named = PART.matcher(part);
        if (!named.matches()) {
            throw InputException.expected("a mesh's number, or such a name as \"node7\"", part);
        }
        int index = Integer.parseInt(named.group(2));
        if (named.group(1) != null) {
            List<GltfNode> nodes = document.hierarchy().all();
            if (index >= nodes.size() || nodes.get(index).mesh() == null) {
                throw new InputException("the file has no node " + index + " with a mesh");
            }
            return nodes.get(index);
        }
        if (index >= document.meshes().size()) {
            throw new InputException("the file has " + document.meshes().size() + " meshes, numbered from 0");
        }
        return GltfNode.of(document.meshes().get(index));
    }

    /** Undoes the node's own place, which its entity has and which a skin is to ignore. */
    private List<Matrix4d> inOwnSpace(GltfNode node, List<Matrix4d> joints) {
        Matrix4d inverse = document.hierarchy().worldMatrix(node.index()).invertAffine();
        return inverse.isFinite()
                ? joints.stream()
                        .map(joint -> inverse.mul(joint, new Matrix4d()))
                        .toList()
                : joints;
    }

    /** The limits rest on the lengths that the buffers claim, so these are checked before any memory is taken. */
    private void findBuffers() {
        if (!buffersFound) {
            document.buffers().forEach(ViewReader::checkPresent);
            buffersFound = true;
        }
    }

    @Override
    public boolean multipliesMatrices() {
        return true;
    }

    @Override
    public List<String> neededFiles() {
        return Stream.concat(
                        document.buffers().stream().map(DataBuffer::file),
                        document.images().stream().map(GltfImage::file))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    @Override
    public long heapBytes() {
        return document.heapBytes();
    }
}
