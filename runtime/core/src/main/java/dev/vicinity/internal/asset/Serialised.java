package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.captured.Bodies;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.captured.ModelEdits;
import dev.vicinity.internal.captured.Parts;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A game's own spatials as bytes, by jME's serialisation, and which classes those bytes may hold. */
public final class Serialised {
    /** Classes of scene data: jME's, Minie's and ours. Any other must be allowed, since players pass files around. */
    private static final Pattern PLAIN_DATA = Pattern.compile(
            "com\\.jme3\\.(scene|material|math|bounding|light|texture|asset|shader|anim|animation|effect|util|collision"
                    + "|audio|cinematic|bullet|terrain|font|ui)\\.[\\w.$]+"
                    + "|dev\\.vicinity\\.internal\\.(pose|captured)\\.\\w+");

    public final Parts parts;
    public final Bodies bodies = new Bodies();

    private final Set<String> allowed = ConcurrentHashMap.newKeySet();

    /** The classes that have come back whole from bytes. */
    private final Set<String> proven = ConcurrentHashMap.newKeySet();

    /** The game's own classes in what this run has stored. */
    private final Set<String> written = ConcurrentHashMap.newKeySet();

    Serialised(AssetManager assets, LentBlanks lentBlanks) {
        this.parts = new Parts(AssetNames.confined(assets), this::allowedBytes, lentBlanks::decode, this::noteWritten);
    }

    public void allow(Class<?> type) {
        allowed.add(type.getName());
    }

    void allowAs(Serialised other) {
        allowed.addAll(other.allowed);
    }

    public Kept keep(Spatial spatial) {
        return new Kept(spatial, parts, bodies);
    }

    /** Refuses, by name, a spatial that would not come back whole. Its classes are allowed from now on. */
    public Blob checked(Kept kept) {
        return write(kept, type -> true);
    }

    /** The same, but it reads the bytes back only for a class of the game's that is new. */
    public Blob write(Kept kept) {
        return write(
                kept,
                type -> !proven.contains(type) && !PLAIN_DATA.matcher(type).matches());
    }

    private Blob write(Kept kept, Predicate<String> isInDoubt) {
        try {
            Kept.Written result = kept.write();
            List<String> doubtful = result.classes().stream().filter(isInDoubt).toList();
            if (!doubtful.isEmpty()) {
                requireAll(doubtful, readAside(result.data()).markUnchanged());
                proven.addAll(doubtful);
            }
            return result.data();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            InputException refusal = new InputException("the spatial " + Values.describe(kept.spatial.getName())
                    + " cannot be stored: " + Objects.requireNonNullElse(e.getMessage(), e.toString()));
            refusal.addSuppressed(e);
            throw refusal;
        }
    }

    /** The fields of the hidden component that holds a spatial. */
    public static Table fields(Blob data, Vector3dc origin) {
        return Table.of("data", data)
                .with("origin", origin.lengthSquared() == 0 ? null : List.of(origin.x(), origin.y(), origin.z()));
    }

    /** A spatial that is only to be looked at. */
    public Spatial read(Blob data) {
        return readAside(data).spatial;
    }

    private Kept readAside(Blob data) {
        return Kept.read(data, JmeTransforms.ZERO, parts, bodies, parts.editsOf(null, ""));
    }

    /** A spatial that is to stand. Null if the fields hold none. {@code model} is for an entity's own node. */
    public @Nullable Kept readToStand(@Nullable Table fields, @Nullable ModelEdits model) {
        if (fields == null || !(fields.get("data") instanceof Blob data)) {
            return null;
        }
        Vector3d origin = new Vector3d();
        for (int axis = 0; axis < 3 && fields.get("origin") instanceof Table given; axis++) {
            origin.setComponent(axis, given.get(axis + 1.0) instanceof Double number ? number : 0);
        }
        Kept kept = Kept.read(data, origin, parts, bodies, model);
        Materials.mendAll(
                kept.spatial, material -> parts.isShared(material) || (model != null && model.owns(material)));
        kept.markUnchanged();
        if (kept.lostAControl()) {
            throw new InputException(
                    "a control of the spatial " + Values.describe(kept.spatial.getName()) + " cannot be read back");
        }
        return kept;
    }

    /** The classes of the game's that a file written now may hold. */
    public Set<String> classesOfTheGame() {
        Set<String> classes = new TreeSet<>(written);
        classes.addAll(parts.classesOfFiles());
        return classes;
    }

    /** jME logs a part that fails to load, and goes on without it. */
    private static void requireAll(List<String> stored, Set<String> readBack) {
        List<String> lost =
                stored.stream().filter(type -> !readBack.contains(type)).toList();
        if (!lost.isEmpty()) {
            throw new InputException(String.join(" and ", lost) + " cannot be read back");
        }
    }

    private void noteWritten(Set<String> classes) {
        for (String type : classes) {
            if (!written.contains(type) && !PLAIN_DATA.matcher(type).matches()) {
                written.add(type);
            }
        }
    }

    /** A refusal also names what the files lack for other cells, so that one round of changes is enough. */
    private byte[] allowedBytes(Blob data) {
        byte[] bytes = data.bytes().clone();
        Set<String> missing = J3o.check(bytes);
        missing.removeIf(this::isAllowed);
        if (!missing.isEmpty()) {
            missing.addAll(parts.classesOfFiles());
            missing.removeIf(this::isAllowed);
            throw new InputException(
                    (missing.size() == 1 ? "a stored spatial holds the class " : "stored spatials hold the classes ")
                            + String.join(", ", missing) + ", which the game has not allowed (Vicinity.allow)");
        }
        return bytes;
    }

    private boolean isAllowed(String type) {
        return allowed.contains(type)
                || written.contains(type)
                || PLAIN_DATA.matcher(type).matches();
    }
}
