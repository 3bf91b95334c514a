package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoader;
import com.jme3.asset.AssetManager;
import com.jme3.asset.MaterialKey;
import com.jme3.asset.ModelKey;
import com.jme3.asset.StreamAssetInfo;
import com.jme3.asset.TextureKey;
import com.jme3.export.binary.BinaryImporter;
import com.jme3.material.MatParam;
import com.jme3.material.Material;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.scene.AssetLinkNode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.plugins.MTLLoader;
import com.jme3.scene.plugins.OBJLoader;
import com.jme3.texture.Texture;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.OwnedMemory;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.text.Utf8Input;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs jME's own loaders of models and materials, so that what they read is ours to count and to free. */
final class JmeFiles {
    private final AssetManager manager;
    private final ArtFiles files;
    private final Textures textures;

    JmeFiles(AssetManager manager, ArtFiles files, Textures textures) {
        this.manager = manager;
        this.files = files;
        this.textures = textures;
    }

    Spatial model(String name, ArtLoad load) {
        ModelKey key = new ModelKey(name);
        try (InputStream in = files.open(name)) {
            return switch (key.getExtension()) {
                case "j3o" -> binary(name, in.readAllBytes(), load);
                case "obj" -> {
                    Spatial model = (Spatial) read(new OBJLoader(), key, in, load.needs());
                    OwnedMemory.meshesOf(model).forEach(load.memory()::add);
                    yield model;
                }
                default -> {
                    // Another loader may share its meshes with the game, so they are only counted.
                    Spatial model = manager.loadAssetFromStream(key, in);
                    OwnedMemory counted = new OwnedMemory();
                    OwnedMemory.meshesOf(model).forEach(counted::add);
                    load.memory().addOther(counted.bytes());
                    load.needs().markUnweighed();
                    yield model;
                }
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Material material(String name, Lease needs) {
        MaterialKey key = new MaterialKey(AssetNames.inside(name));
        if (key.getExtension().equals("j3m") && isAFile(key)) {
            return (Material) read(new J3MLoader(), key, needs);
        }
        needs.markUnweighed();
        return manager.loadMaterial(name);
    }

    private Spatial binary(String name, byte[] bytes, ArtLoad load) throws IOException {
        for (String type : J3o.check(bytes)) {
            if (!type.startsWith("com.jme3.") || type.startsWith("com.jme3.bullet.")) {
                warnIfAbsent(type, name);
            }
        }
        BinaryImporter importer = new BinaryImporter();
        try (Sharing sharing = new Sharing(load.needs())) {
            importer.setAssetManager(sharing.asManager());
            if (!(importer.load(bytes) instanceof Spatial spatial)) {
                throw new InputException("it holds no scene");
            }
            OwnedMemory.meshesOf(spatial).forEach(JmeFiles::requireData);
            spatial.forceRefresh(true, true, false);
            takeWhatTheFileHeld(spatial, load);
            return spatial;
        }
    }

    private static void warnIfAbsent(String type, String file) {
        try {
            Class.forName(type, false, BinaryImporter.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            Log.warn(file + ": the class " + type + " is not on the class path, so its objects are left out");
        }
    }

    /** jME reads a buffer whose data is damaged as one with none, which it can neither count nor draw. */
    private static void requireData(Mesh mesh) {
        if (mesh.getBuffer(VertexBuffer.Type.InterleavedData) != null) {
            return;
        }
        for (VertexBuffer.Type type : List.of(VertexBuffer.Type.Position, VertexBuffer.Type.Index)) {
            VertexBuffer buffer = mesh.getBuffer(type);
            if (buffer != null && (buffer.getData() == null || buffer.getNumComponents() < 1)) {
                throw new InputException("it is damaged: a mesh's " + type + " buffer has no data");
            }
        }
    }

    /** A linked model, an asset with a key and whatever a game's own class has made may be shared with the game. */
    private static void takeWhatTheFileHeld(Spatial spatial, ArtLoad load) {
        OwnedMemory memory = load.memory();
        if (spatial instanceof AssetLinkNode || !isOfJme(spatial)) {
            load.needs().markUnweighed();
            return;
        }
        if (spatial instanceof Node node) {
            node.getChildren().forEach(child -> takeWhatTheFileHeld(child, load));
        } else if (spatial instanceof Geometry geometry) {
            if (geometry.getMesh() != null && isOfJme(geometry.getMesh())) {
                memory.add(geometry.getMesh());
            } else {
                load.needs().markUnweighed();
            }
            Material material = geometry.getMaterial();
            for (MatParam each :
                    material == null || material.getKey() != null ? List.<MatParam>of() : material.getParams()) {
                if (each.getValue() instanceof Texture texture
                        && texture.getKey() == null
                        && texture.getImage() != null) {
                    memory.add(texture.getImage());
                }
            }
        }
    }

    private static boolean isOfJme(Object object) {
        return object.getClass().getName().startsWith("com.jme3.scene.");
    }

    private Object read(AssetLoader loader, AssetKey<?> key, Lease needs) {
        try (InputStream in = requireNonNull(manager.locateAsset(key)).openStream()) {
            return read(loader, key, in, needs);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Object read(AssetLoader loader, AssetKey<?> key, InputStream in, Lease needs) throws IOException {
        try (Sharing sharing = new Sharing(needs)) {
            return loader.load(new StreamAssetInfo(sharing.asManager(), key, checkedText(key, in)));
        } catch (CharacterCodingException e) {
            throw new InputException(Values.describe(key.getName()) + ": " + Utf8Input.PROBLEM);
        }
    }

    /** Exporters write OBJ and MTL files in any code page, and only ASCII has a meaning in those. */
    private static InputStream checkedText(AssetKey<?> key, InputStream in) throws IOException {
        if (!key.getExtension().equals("j3m")) {
            return Utf8Input.refuseUtf16(in);
        }
        byte[] text = Utf8Input.refuseUtf16(in).readAllBytes();
        if (Utf8Input.firstBadLine(new ByteArrayInputStream(text), "//") > 0) {
            throw new CharacterCodingException();
        }
        return new ByteArrayInputStream(text);
    }

    /** A game may have put an asset that is no file into its manager's cache. */
    private boolean isAFile(AssetKey<?> key) {
        return manager.locateAsset(key) != null;
    }

    /** The asset manager as a loader sees it. A game's object may keep it, and finds the plain one once the file is read. */
    private final class Sharing implements InvocationHandler, AutoCloseable {
        private volatile @Nullable Lease whileReading;

        Sharing(Lease needs) {
            whileReading = needs;
        }

        AssetManager asManager() {
            return (AssetManager) Proxy.newProxyInstance(
                    AssetManager.class.getClassLoader(), new Class<?>[] {AssetManager.class}, this);
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            Lease needs = whileReading;
            if (needs != null && method.getName().equals("loadMaterial")) {
                return material(((String) arguments[0]).replaceFirst("^/", ""), needs);
            }
            if (needs != null && method.getName().startsWith("load") && arguments[0] instanceof AssetKey<?> key) {
                if (key instanceof TextureKey texture && isAFile(key)) {
                    return textures.texture(texture, needs);
                }
                if (key.getExtension().equals("mtl") && isAFile(key)) {
                    return read(new MTLLoader(), key, needs);
                }
            }
            try {
                return method.invoke(manager, arguments);
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        }

        @Override
        public void close() {
            whileReading = null;
        }
    }
}
