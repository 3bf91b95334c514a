package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.OwnedMemory;
import dev.vicinity.internal.asset.geometry.SpatialWeight;
import dev.vicinity.internal.gltf.GltfFile;
import dev.vicinity.internal.model.ArtAccess;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.internal.space.Box;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens the project's model files, and reads models from them. */
final class Models {
    private static final Pattern PART_OF_FILE = Pattern.compile("(.+)#((?:node|posed|outline)?[0-9]{1,9})");

    /** A spatial that is shared, and so is never changed or attached. */
    static final class Model {
        final Spatial spatial;
        final boolean multipliesMatrices;

        /** Those that drawing it may take, besides its materials'. */
        final List<SharedImage> otherImages;

        /** From its first look on, so that one with another material does not go through the vertices again. */
        volatile @Nullable Box bounds;

        /** One that is built in, or the game's. */
        Model(Spatial spatial) {
            this(spatial, false, List.of());
        }

        private Model(Spatial spatial, boolean multipliesMatrices, List<SharedImage> otherImages) {
            this.spatial = spatial;
            this.multipliesMatrices = multipliesMatrices;
            this.otherImages = otherImages;
        }
    }

    private final AssetManager manager;
    private final ArtFiles files;
    private final Textures textures;
    private final JmeFiles jme;

    Models(AssetManager manager, ArtFiles files, Textures textures, JmeFiles jme) {
        this.manager = manager;
        this.files = files;
        this.textures = textures;
        this.jme = jme;
    }

    /** The file in a model's name, such as {@code "town.glb"} in {@code "town.glb#2"}. */
    static String fileOf(String model) {
        if (model.indexOf('#') < 0) {
            return model;
        }
        Matcher part = PART_OF_FILE.matcher(model);
        return part.matches() ? part.group(1) : model;
    }

    ModelFile file(String name, Lease lease) {
        return lease.get(new Art.Key(Art.Kind.FILE, name, name), load -> {
            load.needs().beforeSlowWork();
            String extension = new ModelKey(AssetNames.inside(name)).getExtension();
            ModelFile file = extension.equals("gltf") || extension.equals("glb")
                    ? GltfFile.open(files, name)
                    : scene(name, extension, load);
            load.memory().addOther(file.heapBytes());
            return file;
        });
    }

    Model read(String name, ArtLoad load) {
        load.needs().beforeSlowWork();
        String fileName = fileOf(name);
        ModelFile file = file(fileName, load.needs());
        String part = fileName.equals(name) ? null : name.substring(fileName.length() + 1);
        Spatial spatial = part == null ? file.whole(new Access(load)) : file.part(part, new Access(load));
        if (!(file instanceof JmeScene scene)) {
            OwnedMemory.meshesOf(spatial).forEach(load.memory()::add);
            load.memory().addOther(SpatialWeight.of(spatial));
        } else if (part != null) {
            load.memory().addCloned(spatial, scene.original(part));
        }
        return new Model(
                spatial, file.multipliesMatrices(), file instanceof JmeScene scene ? scene.otherImages : List.of());
    }

    private JmeScene scene(String name, String extension, ArtLoad load) {
        Spatial whole = jme.model(name, load);
        // An OBJ file's library may have materials that nothing uses.
        List<SharedImage> others =
                new ArrayList<>(extension.equals("j3o") ? load.needs().held(SharedImage.class) : List.of());
        others.removeAll(textures.of(whole, load.needs()));
        return new JmeScene(whole, others);
    }

    private final class Access implements ArtAccess {
        private final ArtLoad load;

        Access(ArtLoad load) {
            this.load = load;
        }

        @Override
        public ByteBuffer allocate(int bytes) {
            return load.allocate(bytes);
        }

        @Override
        public Image image(ImageSource source) {
            return textures.image(source, load.needs());
        }

        @Override
        public AssetManager manager() {
            return manager;
        }
    }
}
