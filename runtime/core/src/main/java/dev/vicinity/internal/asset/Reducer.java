package dev.vicinity.internal.asset;

import com.jme3.texture.Image;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.asset.image.Texels;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reduces models for merged proxies. It holds one model at a time, and one of its images. */
public final class Reducer {
    private final Assets assets;
    private final Textures textures;
    private final LoadFaults faults;

    /** For the fields of a {@code Model}, without its colour, a texture that could not be read. */
    private final Map<Table, String> lackingTextures = new ConcurrentHashMap<>();

    Reducer(Assets assets, Textures textures, LoadFaults faults) {
        this.assets = assets;
        this.textures = textures;
        this.faults = faults;
    }

    /** Of the model or the captured spatial among some components. The lease is only asked whether there is time. */
    public Reduction reduce(Table components, Lease asker) {
        if (components.get(Builtin.SPATIAL) instanceof Table captured && captured.get("data") instanceof Blob data) {
            asker.beforeSlowWork();
            return Surface.reduce(PlacedGeometry.of(assets.spatials().read(data)), Texels::of);
        }
        if (!(components.get(Builtin.MODEL) instanceof Table fields && fields.get("model") instanceof String name)) {
            return Reduction.NOTHING;
        }
        if (!name.startsWith(BuiltinAssets.PREFIX)) {
            asker.beforeSlowWork();
        }
        try (Lease lease = asker.nested()) {
            Look look = assets.look(fields, lease);
            return look == null
                    ? Reduction.NOTHING
                    : Surface.reduce(look.geometries(), (image, side) -> texels(fields, image, side, lease));
        }
    }

    /** What a placeholder has been found to stand in for, of all that the fields of a {@code Model} need. */
    public @Nullable String lackOf(Table fields) {
        if (fields.get("model") instanceof String model && faults.hasFailed("model", model)) {
            return model;
        }
        if (fields.get("material") instanceof String material && faults.hasFailed("material", material)) {
            return material;
        }
        String texture = lackingTextures.isEmpty() ? null : lackingTextures.get(fields.with("color", null));
        return texture != null && faults.hasFailed("texture", texture) ? texture : null;
    }

    /** The copy waits in the art cache, since many models may share an atlas. */
    private Texels texels(Table fields, Image image, int side, Lease lease) {
        SharedImage shared = textures.shared(image);
        if (shared == null) {
            return Texels.of(image, side);
        }
        lease.beforeSlowWork();
        Texels texels = lease.get(key(shared, List.of(shared, side)), load -> copy(shared, side, load));
        if (faults.hasFailed("texture", shared.source.name())) {
            lackingTextures.put(fields.with("color", null), shared.source.name());
        }
        return texels;
    }

    /** An image that is not drawn is decoded apart from its model, which would hold all of its images at once. */
    private static Texels copy(SharedImage shared, int side, ArtLoad load) {
        try (Lease passing = load.needs().nested()) {
            Image whole = shared.isDecoded() ? shared.image : passing.get(key(shared, shared), shared::content);
            Texels texels = Texels.of(whole, side);
            load.memory().addOther(texels.bytes());
            return texels;
        }
    }

    private static Art.Key key(SharedImage shared, Object identity) {
        return new Art.Key(Art.Kind.TEXTURE, shared.source.file(), identity);
    }
}
