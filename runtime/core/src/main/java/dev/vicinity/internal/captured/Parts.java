package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.light.Light;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.lighting.LightPlaces;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The objects that several captured spatials hold, each stored once under a lasting name. While anything holds one, a spatial that
 * returns gets that very object. Reading is for any thread, and the rest for the frame thread.
 */
public final class Parts {
    /** What is known of an object that has been written or read. */
    static final class Seen {
        private final @Nullable Object firstHolder;
        private volatile boolean shared;
        private volatile @Nullable Part part;

        private Seen(@Nullable Object firstHolder) {
            this.firstHolder = firstHolder;
        }

        boolean isShared() {
            return shared;
        }
    }

    static final class Part {
        final String name;
        private Blob stored;
        private WeakReference<@Nullable Savable> live = new WeakReference<>(null);

        /** What the live object gave when it last agreed with the stored bytes. */
        private @Nullable Blob unchanged;

        /** How many standing spatials name it. */
        private int users;

        /** The live object, while it has users, so that a change to it is stored before it is collected. */
        @SuppressWarnings("UnusedVariable")
        private @Nullable Savable held;

        private List<Part> inner = List.of();

        private Part(String name, Blob stored) {
            this.name = name;
            this.stored = stored;
        }
    }

    private static final ThreadLocal<Set<String>> BEING_READ = ThreadLocal.withInitial(HashSet::new);

    private final WeakIdentities<Seen> seen = new WeakIdentities<>();
    private final Map<String, Part> all = new HashMap<>();
    private final AssetManager assets;
    private final Function<Blob, byte[]> checked;
    private final Consumer<Image> decoder;
    private final Consumer<Set<String>> classesWritten;
    private final Vector3d origin = new Vector3d();

    /** Those of the open world file. */
    private Map<String, Blob> baked = Map.of();

    public Parts(
            AssetManager assets,
            Function<Blob, byte[]> checked,
            Consumer<Image> decoder,
            Consumer<Set<String>> classesWritten) {
        this.assets = assets;
        this.checked = checked;
        this.decoder = decoder;
        this.classesWritten = classesWritten;
    }

    static boolean canBeShared(Savable object) {
        return object instanceof Mesh
                || object instanceof VertexBuffer
                || object instanceof Material
                || object instanceof Image
                || object instanceof Light
                || Bodies.isShape(object);
    }

    /** Makes the parts of a file readable, and changes none that is known. */
    public synchronized void offer(Map<String, Blob> parts) {
        parts.forEach((name, bytes) -> all.computeIfAbsent(name, unused -> new Part(name, bytes)));
    }

    /** Takes the parts of the world file that has just been opened. */
    public void open(Map<String, Blob> ofWorld) {
        baked = ofWorld;
        restore(Map.of());
    }

    /** Puts the parts back to those of a save, and the others to the world file's. */
    public void restore(Map<String, Blob> ofSave) {
        Map<String, Blob> wanted = new HashMap<>(baked);
        wanted.putAll(ofSave);
        offer(wanted);
        List<Part> parts =
                known().stream().filter(part -> wanted.containsKey(part.name)).toList();
        parts.forEach(this::refresh);
        synchronized (this) {
            Set<Part> stale = new HashSet<>();
            parts.stream()
                    .filter(part -> !part.stored.equals(wanted.get(part.name)))
                    .forEach(stale::add);
            // A material that holds an image that has changed must be read again too.
            parts.stream()
                    .filter(part -> part.inner.stream().anyMatch(stale::contains))
                    .toList()
                    .forEach(stale::add);
            for (Part part : stale) {
                forget(part);
                part.stored = requireNonNull(wanted.get(part.name));
            }
        }
    }

    /** All as they are now, for a file. A save also needs those that differ from the world file's. */
    public SharedBytes snapshot(boolean forSave, Set<String> classes) {
        known().forEach(this::refresh);
        Map<String, Blob> parts = new HashMap<>();
        Set<String> always = new HashSet<>();
        for (Part part : known()) {
            parts.put(part.name, part.stored);
            if (forSave && !part.stored.equals(baked.getOrDefault(part.name, part.stored))) {
                always.add(part.name);
            }
        }
        for (String type : classes) {
            parts.put(SharedBytes.CLASS + type, new Blob(new byte[0]));
            always.add(SharedBytes.CLASS + type);
        }
        return new SharedBytes(parts, always);
    }

    /** The classes of the game's that the files read so far say they hold. */
    public List<String> classesOfFiles() {
        return known().stream()
                .filter(part -> part.name.startsWith(SharedBytes.CLASS))
                .map(part -> part.name.substring(SharedBytes.CLASS.length()))
                .toList();
    }

    /** Moves the shared lights with the origin, whether or not what they light is standing. */
    public synchronized void originMovedTo(Vector3dc place) {
        Vector3f back = Places.between(place, origin);
        origin.set(place);
        seen.forEach((object, known) -> {
            if (known.shared && object instanceof Light light) {
                LightPlaces.move(light, back);
            }
        });
    }

    /** Has an object stored by name from now on, even if only one spatial holds it. */
    public synchronized void share(Savable object) {
        requireNonNull(see(object, this)).shared = true;
    }

    public synchronized boolean isShared(Object object) {
        Seen known = seen.get(object);
        return known != null && known.shared;
    }

    /** Keeps the bytes of what has been written since {@code before} was taken, but not its objects, which are not the game's. */
    public synchronized void forgetObjectsBut(Set<String> before) {
        all.values().stream().filter(part -> !before.contains(part.name)).forEach(this::forget);
    }

    public synchronized Set<String> names() {
        return Set.copyOf(all.keySet());
    }

    /** Notes who holds an object. With no holder it only looks, and gives null for an object that is new. */
    synchronized @Nullable Seen see(Savable object, @Nullable Object holder) {
        Seen known = seen.get(object);
        if (holder != null && known == null) {
            known = new Seen(holder);
            seen.put(object, known);
        } else if (holder != null && known != null && !holder.equals(known.firstHolder)) {
            known.shared = true;
        }
        return known;
    }

    Part partOf(Savable object, Seen known) {
        Part part = known.part;
        if (part != null) {
            return part;
        }
        Writing writing = new Writing(this, object, known, any -> true);
        Blob bytes = write(writing, object);
        synchronized (this) {
            int twin = 0;
            while (all.containsKey(SharedBytes.nameOf(bytes, twin))) {
                twin++;
            }
            part = new Part(SharedBytes.nameOf(bytes, twin), bytes);
            all.put(part.name, part);
            bind(part, object, known, bytes, writing);
            return part;
        }
    }

    /** For a copy of a model that has just been made. With no model, it holds what is read as it is. */
    public ModelEdits editsOf(@Nullable Spatial model, String name) {
        return new ModelEdits(model, name, assets);
    }

    Envelope read(Blob data, @Nullable ModelEdits model) {
        return Reading.read(
                checked.apply(data),
                assets,
                name -> model != null && ModelNames.isOne(name) ? model.names.objectOf(name) : objectOf(name));
    }

    void use(List<Part> parts) {
        for (Part part : parts) {
            part.users++;
            part.held = part.live.get();
        }
    }

    void endUse(List<Part> parts) {
        for (Part part : parts) {
            if (--part.users == 0) {
                refresh(part);
                part.inner.stream().filter(each -> each.users == 0).forEach(this::refresh);
                part.held = null;
            }
        }
    }

    void decode(Image image) {
        decoder.accept(image);
    }

    void noteClasses(Set<String> classes) {
        classesWritten.accept(classes);
    }

    boolean isAsInItsFile(@Nullable Material material) {
        if (material == null || material.getAssetName() == null || isShared(material)) {
            return false;
        }
        try {
            return Materials.mended(assets.loadMaterial(material.getAssetName()))
                    .contentEquals(Materials.mended(material));
        } catch (com.jme3.asset.AssetNotFoundException | InputException e) {
            return false;
        }
    }

    private Savable objectOf(String name) {
        Part part;
        Blob stored;
        synchronized (this) {
            part = all.get(name);
            if (part == null) {
                throw new InputException("a stored spatial shares " + name + ", which no file that was opened holds");
            }
            Savable live = part.live.get();
            if (live != null) {
                return live;
            }
            stored = part.stored;
        }
        if (!BEING_READ.get().add(name)) {
            throw new InputException("the shared part " + name + " holds itself");
        }
        Envelope envelope;
        try {
            envelope = read(stored, null);
        } finally {
            BEING_READ.get().remove(name);
        }
        Savable made =
                envelope.content() instanceof Material material ? Materials.mended(material) : envelope.content();
        if (made == null || !canBeShared(made)) {
            throw new InputException("jME cannot read back the shared part " + name);
        }
        Writing writing = new Writing(this, made, null, any -> true);
        Blob unchanged = writing.run(envelope.notes());
        synchronized (this) {
            Savable live = part.live.get();
            if (live != null) {
                return live;
            }
            for (Note note : envelope.notes()) {
                if (made instanceof Light light) {
                    LightPlaces.put(
                            light,
                            Places.between(origin, new Vector3d(note.number(0), note.number(1), note.number(2))));
                }
            }
            bind(part, made, requireNonNull(see(made, this)), unchanged, writing);
            return made;
        }
    }

    private void bind(Part part, Savable object, Seen known, Blob unchanged, Writing writing) {
        known.shared = true;
        known.part = part;
        part.live = new WeakReference<>(object);
        part.unchanged = unchanged;
        part.inner = writing.partsNamed();
    }

    private void forget(Part part) {
        Savable live = part.live.get();
        if (live != null) {
            seen.remove(live);
        }
        part.live.clear();
        part.unchanged = null;
    }

    /** Stores what the game has changed in a part's object. */
    private void refresh(Part part) {
        Savable live = part.live.get();
        if (live != null) {
            Writing writing = new Writing(this, live, see(live, null), any -> true);
            Blob now = write(writing, live);
            synchronized (this) {
                if (!now.equals(part.unchanged)) {
                    part.stored = now;
                    part.unchanged = now;
                    part.inner = writing.partsNamed();
                }
            }
        }
    }

    private Blob write(Writing writing, Savable object) {
        Vector3f at = object instanceof Light light ? LightPlaces.positionOf(light) : null;
        Blob bytes = writing.run(
                at == null
                        ? List.of()
                        : List.of(new Note(object, List.of(), origin.x + at.x, origin.y + at.y, origin.z + at.z)));
        noteClasses(writing.classes);
        return bytes;
    }

    private synchronized List<Part> known() {
        return List.copyOf(all.values());
    }
}
