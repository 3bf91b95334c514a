package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.asset.TextureKey;
import com.jme3.material.MatParam;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.TextureProcessor;
import com.jme3.texture.image.ColorSpace;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.image.ImageDecoder;
import dev.vicinity.internal.asset.image.ImageHeaders;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.ImageSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shares one image among all the models and materials that name a texture. */
final class Textures {
    /** How a texture's file is read for jME's own formats, which differs from glTF's way. */
    private record JmeReading(String name, boolean flipped, Texture.Type type) {}

    private final AssetManager manager;
    private final ArtFiles files;
    private final LoadFaults faults;
    private final Map<Image, SharedImage> byImage = Collections.synchronizedMap(new IdentityHashMap<>());

    Textures(AssetManager manager, ArtFiles files, LoadFaults faults) {
        this.manager = manager;
        this.files = files;
        this.faults = faults;
    }

    /** For a glTF file. One that is missing is warned of at once, so that a world that draws nothing says so too. */
    Image image(ImageSource source, Lease lease) {
        return share(List.of(source.name(), source.space()), source, lease, load -> ImageDecoder.decode(source, load))
                .image;
    }

    /** What {@code loadTexture} would give, but outside the asset manager's cache, which only the collector empties. */
    Texture texture(TextureKey key, Lease lease) {
        // jME takes a leading slash as the root of its assets.
        String name = key.getName().replaceFirst("^/", "");
        ImageSource source = new ImageSource(name, ColorSpace.sRGB, () -> files.open(name));
        SharedImage shared =
                share(new JmeReading(name, key.isFlipY(), key.getTextureTypeHint()), source, lease, load -> {
                    try (InputStream in = source.opener().open()) {
                        return manager.loadAssetFromStream(key, in).getImage();
                    } catch (RuntimeException | OutOfMemoryError e) {
                        // A header that claims an absurd size is the cause, and no room that comes later would help.
                        ImageHeaders.check(source);
                        throw e;
                    }
                });
        // The processor would swap the faces of a cube map, which the decoding does.
        TextureKey unflipped = (TextureKey) key.clone();
        unflipped.setFlipY(false);
        Texture texture = (Texture) new TextureProcessor().postProcess(unflipped, shared.image);
        texture.setKey(key);
        return texture;
    }

    /** Those of ours among the textures of a spatial's materials and overrides, which the lease then holds. */
    List<SharedImage> of(Spatial spatial, Lease lease) {
        List<MatParam> parameters = new ArrayList<>();
        spatial.depthFirstTraversal(each -> {
            parameters.addAll(each.getLocalMatParamOverrides());
            if (each instanceof Geometry geometry && geometry.getMaterial() != null) {
                parameters.addAll(geometry.getMaterial().getParams());
            }
        });
        return among(parameters, lease);
    }

    List<SharedImage> of(Material material, Lease lease) {
        return among(material.getParams(), lease);
    }

    /** Null if the image is not one of ours. */
    @Nullable
    SharedImage shared(Image image) {
        return byImage.get(image);
    }

    /** A resolver's model holds no art, and may have images that the game got through a spatial. */
    private List<SharedImage> among(Collection<MatParam> parameters, Lease lease) {
        return parameters.stream()
                .flatMap(each -> each.getValue() instanceof Texture texture ? Stream.of(texture) : Stream.empty())
                .map(texture -> byImage.get(texture.getImage()))
                .filter(Objects::nonNull)
                .distinct()
                .map(shared -> shared.request.apply(lease))
                .toList();
    }

    private SharedImage share(Object identity, ImageSource source, Lease lease, SharedImage.Decoder decoder) {
        SharedImage.Measurer measurer = identity instanceof JmeReading
                ? () -> ImageHeaders.bytesInJme(source)
                : () -> ImageDecoder.decodedBytes(source.opener());
        return lease.get(new Art.Key(Art.Kind.TEXTURE, source.file(), identity), load -> {
            SharedImage shared = new SharedImage(
                    load.art(),
                    source,
                    decoder,
                    measurer,
                    again -> share(identity, source, again, decoder),
                    e -> faults.report("texture", source.name(), e));
            if (source.file().equals(source.name())) {
                checkThere(source);
            }
            if (identity instanceof JmeReading) {
                load.neverRefuse();
            }
            load.memory().addBlank(shared.image);
            byImage.put(shared.image, shared);
            load.onFree(() -> byImage.remove(shared.image));
            return shared;
        });
    }

    private void checkThere(ImageSource source) {
        try {
            source.opener().open().close();
        } catch (IOException | RuntimeException e) {
            faults.report("texture", source.name(), e);
        }
    }
}
