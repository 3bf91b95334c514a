package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.asset.TextureKey;
import com.jme3.material.Material;
import com.jme3.scene.Spatial;
import com.jme3.texture.Texture;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Models.Model;
import dev.vicinity.internal.asset.geometry.SpatialWeight;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.upload.Uploads;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds what a {@code Model} names. All that it gives is only sound while the lease that it came through is open. */
public final class Assets {
    /** The game's own meanings for names. */
    private record Resolver(
            Function<String, @Nullable Spatial> models, Function<String, @Nullable Material> materials) {}

    /** Names mean something else under another resolver. */
    private record Named(
            @Nullable Resolver resolver,
            String name,
            @Nullable String material) {}

    /** A material that is shared, and so is never changed. */
    private record SharedMaterial(Material material, LookArt art) {}

    /** A texture by itself, which is shared and so is never changed. */
    public record Sprite(Texture texture, LookArt art) {}

    public final ArtCache cache;
    public final Drawing drawing;
    public final Reducer reducer;
    public final Uploads uploads = new Uploads();

    private final AssetManager manager;
    private final Serialised spatials;
    private final BuiltinAssets builtin;
    private final LoadFaults faults;
    private final Textures textures;
    private final JmeFiles jme;
    private final Models models;
    private final Map<String, Box> extents = new ConcurrentHashMap<>();
    private volatile @Nullable Resolver resolver;

    public Assets(AssetManager manager, ArtCache cache) {
        this(manager, cache, new LoadFaults());
    }

    Assets(AssetManager manager, ArtCache cache, LoadFaults faults) {
        this.faults = faults;
        ArtFiles files = new ManagerFiles(manager);
        this.manager = manager;
        this.cache = cache;
        this.drawing = new Drawing(cache);
        this.spatials = new Serialised(manager, drawing.lentBlanks);
        this.builtin = new BuiltinAssets(manager);
        this.textures = new Textures(manager, files, faults);
        this.reducer = new Reducer(this, textures, faults);
        this.jme = new JmeFiles(manager, files, textures);
        this.models = new Models(manager, files, textures, jme);
    }

    public Serialised spatials() {
        return spatials;
    }

    /** Opens a file of the project, as {@link ArtFiles#open} does. */
    public InputStream open(String name) {
        return new ManagerFiles(manager).open(name);
    }

    public AssetManager manager() {
        return manager;
    }

    /** Asks the game first from now on. */
    public void resolveWith(
            Function<String, @Nullable Spatial> ownModels, Function<String, @Nullable Material> ownMaterials) {
        resolver = new Resolver(ownModels, ownMaterials);
        cache.clear();
        extents.clear();
        faults.forget();
    }

    /** Takes another world's resolver, and the classes that it allows. */
    public void meanTheSameAs(Assets other) {
        resolver = other.resolver;
        spatials.allowAs(other.spatials);
    }

    /** How the fields of a {@code Model} are drawn; null if they name no model. Its images may not be decoded. */
    public @Nullable Look look(@Nullable Table fields, Lease lease) {
        if (fields == null || !(fields.get("model") instanceof String model)) {
            return null;
        }
        Named named = new Named(resolver, model, (String) fields.get("material"));
        return lease.get(new Art.Key(Art.Kind.LOOK, Models.fileOf(model), named), load -> build(named, load));
    }

    /** The same, with its textures if the world is drawn. */
    public @Nullable Look lookToDraw(@Nullable Table fields, Lease lease) {
        Look look = look(fields, lease);
        if (look != null) {
            drawing.decodeIfDrawn(look.art(), lease);
        }
        return look;
    }

    /** The box of a {@code Model}, which is remembered when its art has gone. */
    public @Nullable Box extents(@Nullable Table fields) {
        Box known = fields == null || !(fields.get("model") instanceof String model) ? null : extents.get(model);
        if (known != null || fields == null) {
            return known;
        }
        try (Lease lease = cache.lease()) {
            return extents(fields, lease);
        }
    }

    /** The lease is only asked whether a model may be loaded now, and holds nothing afterwards. */
    public @Nullable Box extents(@Nullable Table fields, Lease asker) {
        if (fields == null || !(fields.get("model") instanceof String model)) {
            return null;
        }
        Box box = extents.get(model);
        if (box == null) {
            try (Lease lease = asker.nested()) {
                box = requireNonNull(look(Table.of("model", model), lease)).bounds();
            }
            extents.put(model, box);
        }
        return box;
    }

    /** The key of a collision shape that is made from a model. */
    public Art.Key keyOfShape(String model, Object form) {
        return new Art.Key(Art.Kind.SHAPE, Models.fileOf(model), Map.entry(new Named(resolver, model, null), form));
    }

    /** The box of a model that the game asks for by name, and is refused if it cannot be had. */
    public Box bounds(String name) {
        return exact(extentsOrRefusal(name));
    }

    /** A model's {@linkplain #extents extents}, but a point for an empty one, which is culled and filed as a cube. */
    @SuppressWarnings("ReferenceEquality") // A real model may have the same box.
    public static Box exact(Box extents) {
        return extents == Look.NOTHING ? Box.between(0, 0, 0, 0, 0, 0) : extents;
    }

    private Box extentsOrRefusal(String name) {
        Box known = extents.get(name);
        if (known != null && !faults.hasFailed("model", name)) {
            return known;
        }
        try (Lease lease = cache.lease()) {
            model(new Named(resolver, name, null), lease);
            return requireNonNull(extents(Table.of("model", name), lease));
        } catch (RuntimeException e) {
            LoadFaults.rethrowOutOfMemory(e);
            throw new InputException("cannot load the model " + Values.describe(name) + ": " + LoadFaults.explain(e));
        }
    }

    /** A material by name, or the placeholder's. It stays until the world ends: terrain and far fields have few. */
    public Material lastingMaterial(String name) {
        try (Lease lease = cache.lease()) {
            return lastingMaterial(name, lease);
        }
    }

    /** The lease is only asked whether it may be loaded now. */
    public Material lastingMaterial(String name, Lease asker) {
        try (Lease lease = asker.nested()) {
            SharedMaterial material = material(new Named(resolver, name, null), lease);
            drawing.decodeIfDrawn(material.art(), lease);
            drawing.keep(material.art());
            return material.material();
        }
    }

    /** An image file of the project, decoded if the world is drawn. One that cannot be read is a placeholder. */
    public Sprite sprite(String file, Lease lease) {
        Sprite sprite = lease.get(new Art.Key(Art.Kind.MATERIAL, file, List.of(Sprite.class, file)), load -> {
            load.needs().beforeSlowWork();
            TextureKey key = new TextureKey(AssetNames.inside(file), true);
            key.setGenerateMips(true);
            Texture texture = textures.texture(key, load.needs());
            return new Sprite(
                    texture, new LookArt(load.art(), List.of(requireNonNull(textures.shared(texture.getImage())))));
        });
        drawing.decodeIfDrawn(sprite.art(), lease);
        return sprite;
    }

    LookArt materialArt(String name, Lease lease) {
        return material(new Named(resolver, name, null), lease).art();
    }

    ModelFile file(String name, Lease lease) {
        return models.file(name, lease);
    }

    private Look build(Named named, ArtLoad load) {
        Model model = faults.attempt(
                "model", named.name(), () -> model(new Named(named.resolver(), named.name(), null), load.needs()));
        Spatial template = model == null ? builtin.placeholder() : model.spatial.clone(false);
        String material = named.material();
        // The default material of a built-in mesh is its own, which has its colours.
        boolean keepsItsOwn =
                BuiltinAssets.DEFAULT_MATERIAL.equals(material) && named.name().startsWith(BuiltinAssets.PREFIX);
        if (model != null) {
            load.memory().addCloned(template, model.spatial);
            if (material != null && !keepsItsOwn) {
                template.setMaterial(material(new Named(named.resolver(), material, null), load.needs())
                        .material());
            }
        }
        Look.geometries(template).stream()
                .filter(geometry -> geometry.getMaterial() == null)
                .forEach(geometry -> geometry.setMaterial(builtin.material(BuiltinAssets.DEFAULT_MATERIAL)));
        Materials.mendAll(template);
        load.memory().addOther(SpatialWeight.ofNodes(template));
        List<SharedImage> images = new ArrayList<>(textures.of(template, load.needs()));
        if (model == null) {
            return new Look(template, false, new LookArt(load.art(), images), null);
        }
        images.addAll(model.otherImages);
        Look look = new Look(template, model.multipliesMatrices, new LookArt(load.art(), images), model.bounds);
        model.bounds = look.bounds();
        return look;
    }

    private Model model(Named named, Lease lease) {
        String name = named.name();
        return lease.get(new Art.Key(Art.Kind.MODEL, Models.fileOf(name), named), load -> {
            Spatial own = ask(named, load, Resolver::models);
            if (own != null) {
                return new Model(own);
            }
            Spatial animated = builtin.animated(name);
            if (animated != null) {
                return new Model(animated);
            }
            return name.startsWith(BuiltinAssets.PREFIX)
                    ? new Model(known(name, builtin.model(name)))
                    : models.read(name, load);
        });
    }

    private SharedMaterial material(Named named, Lease lease) {
        String name = named.name();
        return lease.get(new Art.Key(Art.Kind.MATERIAL, name, named), load -> {
            Material found = faults.attempt("material", name, () -> {
                Material own = ask(named, load, Resolver::materials);
                if (own != null || name.startsWith(BuiltinAssets.PREFIX)) {
                    return own != null ? own : known(name, builtin.material(name));
                }
                load.needs().beforeSlowWork();
                return jme.material(name, load.needs());
            });
            Material material = found == null ? builtin.placeholder().getMaterial() : Materials.mended(found);
            return new SharedMaterial(material, new LookArt(load.art(), textures.of(material, load.needs())));
        });
    }

    /** The game's resolver may take any time. */
    private static <T> @Nullable T ask(
            Named named, ArtLoad load, Function<Resolver, Function<String, @Nullable T>> kind) {
        if (named.resolver() == null) {
            return null;
        }
        load.needs().beforeSlowWork();
        T own = kind.apply(named.resolver()).apply(named.name());
        if (own != null) {
            load.needs().markUnweighed();
        }
        return own;
    }

    private static <T> T known(String name, @Nullable T asset) {
        if (asset == null) {
            throw InputException.unknown(
                    "built-in asset",
                    name,
                    BuiltinAssets.names().stream()
                            .filter(each -> !each.equals(name))
                            .toList());
        }
        return asset;
    }
}
