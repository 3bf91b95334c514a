package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

import com.jme3.audio.AudioNode;
import com.jme3.effect.ParticleEmitter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.light.Light;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import com.jme3.texture.Image;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of jME's writer. It names what is shared, and leaves out what jME works out again and what depends on where the origin is,
 * so that an object that has not changed gives the same bytes.
 */
final class Writing extends BinaryExporter {
    /** The classes of the objects that were written. */
    final Set<String> classes = new TreeSet<>();

    private final Parts parts;
    private final Savable root;
    private final Predicate<Spatial> isForeign;
    private final Set<Object> placedByNotes = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, PartName> names = new LinkedHashMap<>();
    private final Set<Parts.Part> named = new LinkedHashSet<>();
    private @Nullable ModelEdits model;

    /** Stands for the spatial, mesh or material that holds what is being written. Null if this run is to teach nothing. */
    private @Nullable Object holder;

    /** {@code isForeign} tells the spatials under the root that are not its own. */
    Writing(Parts parts, Savable root, @Nullable Object holder, Predicate<Spatial> isForeign) {
        this.parts = parts;
        this.root = root;
        this.holder = holder;
        this.isForeign = isForeign;
    }

    /** Has the objects of a model written by their names. */
    Writing with(@Nullable ModelEdits edits) {
        model = edits;
        return this;
    }

    Blob run(List<Note> notes) {
        for (Note note : notes) {
            placedByNotes.add(note.target());
            if (note.target() instanceof Control control && Bodies.isPhysics(control)) {
                placedByNotes.add(Bodies.bodyOf(control));
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            save(new Envelope(root, notes, names.values()), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        return new Blob(bytes.toByteArray());
    }

    List<Parts.Part> partsNamed() {
        return List.copyOf(named);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public int processBinarySavable(@Nullable Savable object) throws IOException {
        if (object == null) {
            return super.processBinarySavable(null);
        }
        String inModel = model == null ? null : model.names.nameOf(object);
        if (inModel != null) {
            return super.processBinarySavable(names.computeIfAbsent(inModel, name -> new PartName(name)));
        }
        Object outer = holder;
        if (object != root && Parts.canBeShared(object)) {
            Parts.Seen seen = parts.see(object, holder);
            if (seen != null && seen.isShared()) {
                Parts.Part part = parts.partOf(object, seen);
                named.add(part);
                return super.processBinarySavable(names.computeIfAbsent(part.name, name -> new PartName(name)));
            }
            holder = holder == null ? null : seen;
        }
        check(object);
        if (object instanceof Image image) {
            parts.decode(image);
        }
        try {
            return super.processBinarySavable(object);
        } finally {
            holder = outer;
        }
    }

    @Override
    public OutputCapsule getCapsule(Savable object) {
        OutputCapsule capsule = super.getCapsule(object);
        if (!(object instanceof Spatial
                || object instanceof Mesh
                || Bodies.isShape(object)
                || placedByNotes.contains(object))) {
            return capsule;
        }
        return (OutputCapsule) Proxy.newProxyInstance(
                OutputCapsule.class.getClassLoader(),
                new Class<?>[] {OutputCapsule.class},
                (proxy, method, arguments) -> {
                    String field = (String) arguments[1];
                    if (isLeftOut(object, field)) {
                        return null;
                    }
                    try {
                        return method.invoke(capsule, valueFor(object, field, arguments[0]), field, arguments[2]);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    private void check(Savable object) {
        Class<?> type = object.getClass();
        if (classes.add(type.getName())
                && Arrays.stream(type.getDeclaredConstructors()).noneMatch(each -> each.getParameterCount() == 0)) {
            throw new InputException(type.getName() + " has no constructor without arguments");
        }
        if (object instanceof Spatial spatial && isForeign.test(spatial)) {
            throw new InputException(
                    "it refers to " + Values.describe(spatial.getName()) + ", which is not stored with it");
        }
    }

    private boolean isLeftOut(Savable object, String field) {
        return switch (field) {
            case "world_bound" -> object instanceof Spatial;
            case "collisionTree" -> object instanceof Mesh;
            case "mesh" -> object instanceof ParticleEmitter;
            case "wheelsList" -> Bodies.isBody(object);
            case "bvh" -> Bodies.isShape(object);
            // With the name, jME would read the file's material in place of this one.
            case "materialName" -> object instanceof Geometry geometry && !parts.isAsInItsFile(geometry.getMaterial());

            case "physicsLocation", "physicsRotation", "motionState", "deactivationTime" -> Bodies.isBody(object);
            default -> false;
        };
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object valueFor(Savable object, String field, @Nullable Object value) {
        if (field.equals("audio_key")
                && value == null
                && object instanceof AudioNode sound
                && sound.getAudioData() != null) {
            throw new InputException(
                    "the sound " + Values.describe(sound.getName()) + " has no AudioKey to find its data by");
        }
        if (object == root && field.equals("transform") && value instanceof Transform) {
            return new Transform();
        }
        if (object instanceof Light && field.equals("position")) {
            return new Vector3f();
        }
        if (value instanceof ArrayList<?> list && (field.equals("children") || field.equals("controlsList"))) {
            List<Object> own = new ArrayList<>(list);
            own.removeIf(each -> each == null
                    || (each instanceof Spatial child
                            && (isForeign.test(child) || (model != null && model.owns(child)))));
            return own;
        }
        return value;
    }
}
