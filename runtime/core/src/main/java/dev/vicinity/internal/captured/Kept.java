package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimComposer;
import com.jme3.audio.AudioNode;
import com.jme3.effect.ParticleEmitter;
import com.jme3.export.Savable;
import com.jme3.light.Light;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.presenter.StreamedControl;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A spatial that is stored with its entity, from when it is captured or read until it goes. */
public final class Kept {
    /** A light that is this near to where it was noted has only been rounded by a jump. */
    private static final float LIGHT_SLACK = 1e-3f;

    /** A spatial's bytes, and the classes in them. */
    public record Written(Blob data, Set<String> classes) {}

    public final Spatial spatial;

    private final Parts parts;
    private final Bodies bodies;

    /** Stands for the spatial as a holder of meshes, without keeping it from being collected. */
    private final Object token = new Object();

    /** What was noted, and could not be put into effect yet. It is stored again as it is. */
    private final List<Note> waiting = new ArrayList<>();

    private final IdentityHashMap<Light, Note> lightNotes = new IdentityHashMap<>();
    private Predicate<Spatial> isForeign = any -> false;
    private List<Parts.Part> named = List.of();
    private boolean standing;

    /** Where the origin was when the spatial was stored. Null once it has returned, or if it never left. */
    private @Nullable Vector3dc originBefore;

    /** A digest of what the spatial gave when it last agreed with its stored form. */
    private String unchanged = "";

    public Kept(Spatial spatial, Parts parts, Bodies bodies) {
        this.spatial = spatial;
        this.parts = parts;
        this.bodies = bodies;
    }

    /** On any thread. */
    public static Kept read(Blob data, Vector3dc origin, Parts parts, Bodies bodies) {
        Envelope envelope = parts.read(data);
        if (!(envelope.content() instanceof Spatial spatial)) {
            throw new InputException("jME cannot read it back");
        }
        // jME reads local transforms, and leaves the world's as if they were up to date.
        spatial.forceRefresh(true, true, false);
        Kept kept = new Kept(spatial, parts, bodies);
        kept.originBefore = origin;
        kept.waiting.addAll(envelope.notes());
        kept.forEachControl((control, unused) -> {
            if (Bodies.isPhysics(control) && kept.waitingFor(control).isEmpty()) {
                kept.waiting.add(Bodies.firstNote(control));
            }
        });
        return kept;
    }

    /** Leaves out the spatials under this one that are not its own, with all under them. */
    public void exclude(Predicate<Spatial> foreign) {
        isForeign = foreign;
    }

    /** Takes a spatial that has just been read as unchanged, on any thread. Returns the classes that it holds. */
    public Set<String> markUnchanged() {
        Writing writing = new Writing(parts, spatial, null, isForeign);
        unchanged = SharedBytes.nameOf(writing.run(notes()), 0);
        named = writing.partsNamed();
        return writing.classes;
    }

    /** For a spatial of a scene file, whose bodies are in no space yet, but should be. */
    public void assumeFirstSpace() {
        physicsControls().forEach(control -> waiting.add(Bodies.firstNote(control)));
    }

    public Written write() {
        Bodies.checkJoints(physicsControls());
        Writing writing = new Writing(parts, spatial, token, isForeign);
        Blob data = writing.run(notes());
        parts.noteClasses(writing.classes);
        List<Parts.Part> before = named;
        named = writing.partsNamed();
        if (standing) {
            parts.use(named);
            parts.endUse(before);
        }
        return new Written(data, writing.classes);
    }

    /** Returns whether these bytes differ from the last that were accepted. */
    public boolean accept(Blob data) {
        String before = unchanged;
        unchanged = SharedBytes.nameOf(data, 0);
        return !unchanged.equals(before);
    }

    /** Has the next bytes count as changed, whatever they are. */
    public void forgetStored() {
        unchanged = "";
    }

    /** Once the spatial is in its place for the first time. */
    public void arrive(Vector3dc origin, Callbacks callbacks) {
        standing = true;
        parts.use(named);
        Vector3dc before = originBefore;
        originBefore = null;
        if (before == null) {
            return;
        }
        Vector3f shift = Places.between(before, origin);
        for (Light light : ownLights()) {
            List<Note> notes = waitingFor(light);
            waiting.removeAll(notes);
            if (notes.isEmpty()) {
                Places.move(light, shift.negate());
            } else {
                lightNotes.put(light, notes.get(0));
                Places.put(light, notes.get(0).vector(0).addLocal(spatial.getWorldTranslation()));
            }
        }
        guarded(callbacks, this::placeBodies);
        guarded(callbacks, this::joinSpaces);
        if (shift.lengthSquared() > 0) {
            tell(callbacks, "originMoved", control -> control.originMoved(shift.clone()));
        }
        tell(callbacks, "returned", StreamedControl::returned);
        resume(callbacks);
    }

    /** Puts into effect what it can of what was noted. Returns whether a body still waits for its space. */
    public boolean resume(Callbacks callbacks) {
        guarded(callbacks, this::joinSpaces);
        for (Note note : List.copyOf(waiting)) {
            if (note.target() instanceof AudioNode sound) {
                waiting.remove(note);
                guarded(callbacks, () -> {
                    if (!Playback.resume(sound)) {
                        waiting.add(note);
                    }
                });
            } else if (note.target() instanceof AnimComposer composer) {
                waiting.remove(note);
                guarded(callbacks, () -> Playback.resume(composer, note));
            }
        }
        return waitsForASpace();
    }

    public boolean waitsForASpace() {
        return waiting.stream().anyMatch(note -> note.target() instanceof Control control && Bodies.isPhysics(control));
    }

    /** Whether jME has left out a control whose {@code read} threw. Storing the spatial again would lose it for good. */
    public boolean lostAControl() {
        List<@Nullable Control> controls = new ArrayList<>();
        forEachSpatial(
                spatial,
                each -> IntStream.range(0, each.getNumControls()).forEach(i -> controls.add(each.getControl(i))));
        return controls.contains(null);
    }

    public boolean isStanding() {
        return standing;
    }

    public boolean hasBodies() {
        for (int i = 0; i < spatial.getNumControls(); i++) {
            Control control = spatial.getControl(i);
            if (control != null && Bodies.isPhysics(control)) {
                return true;
            }
        }
        return false;
    }

    /** Before the spatial's place is taken for the entity's, and it is written. */
    public void prepareToStore(Callbacks callbacks) {
        tell(callbacks, "storing", StreamedControl::storing);
        guarded(callbacks, () -> physicsControls().forEach(Bodies::catchUp));
    }

    /** The spatial has been put elsewhere through its entity. */
    public void moved(Vector3f by, Callbacks callbacks) {
        ownLights().forEach(light -> Places.move(light, by));
        guarded(callbacks, this::placeBodies);
    }

    /** The spatial has been placed afresh, because the origin that it is measured from has moved. */
    public void jumped(Vector3dc from, Vector3dc to, Callbacks callbacks) {
        Vector3f back = Places.between(to, from);
        ownLights().forEach(light -> Places.move(light, back));
        guarded(callbacks, () -> {
            forEachSpatial(spatial, each -> {
                if (each instanceof ParticleEmitter emitter) {
                    Places.move(emitter, back);
                }
            });
            forEachControl((control, on) -> {
                if (Bodies.isPhysics(control)) {
                    Bodies.shift(control, on, back);
                }
            });
        });
        tell(callbacks, "originMoved", control -> control.originMoved(Places.between(from, to)));
    }

    /** {@code isTaken} says that the game has put the spatial under a node of its own, and so keeps it as it is. */
    public void leave(boolean isTaken, Callbacks callbacks) {
        if (!standing) {
            return;
        }
        standing = false;
        if (!isTaken) {
            tell(callbacks, "leaving", StreamedControl::leaving);
            physicsControls().forEach(control -> guarded(callbacks, () -> Bodies.leave(control)));
            forEachSpatial(spatial, each -> {
                if (each instanceof AudioNode sound) {
                    guarded(callbacks, () -> Playback.stop(sound));
                }
            });
        }
        guarded(callbacks, () -> parts.endUse(named));
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        forEachSpatial(spatial, each -> {
            if (each instanceof AudioNode sound) {
                notes.addAll(waitingOr(sound, () -> Playback.notes(sound)));
            }
        });
        forEachControl((control, unused) -> {
            if (control instanceof AnimComposer composer) {
                notes.addAll(waitingOr(composer, () -> Playback.notes(composer)));
            } else if (Bodies.isPhysics(control)) {
                notes.addAll(waitingOr(control, () -> List.of(bodies.note(control))));
            }
        });
        ownLights().forEach(light -> notes.addAll(waitingOr(light, () -> List.of(noteOf(light)))));
        return notes;
    }

    /** Its place from the spatial's, which no jump changes. */
    private Note noteOf(Light light) {
        Vector3f offset = requireNonNull(Places.of(light)).subtract(spatial.getWorldTranslation());
        Note known = lightNotes.get(light);
        if (known == null || !known.vector(0).isSimilar(offset, LIGHT_SLACK)) {
            known = new Note(light, List.of(), offset.x, offset.y, offset.z);
            lightNotes.put(light, known);
        }
        return known;
    }

    private List<Note> waitingOr(Savable target, Supplier<List<Note>> now) {
        List<Note> noted = waitingFor(target);
        return noted.isEmpty() ? now.get() : noted;
    }

    @SuppressWarnings("ReferenceEquality")
    private List<Note> waitingFor(Savable target) {
        return waiting.stream().filter(note -> note.target() == target).toList();
    }

    private void placeBodies() {
        forEachControl((control, on) -> {
            if (Bodies.isPhysics(control)) {
                Bodies.putAt(control, on);
            }
        });
    }

    private void joinSpaces() {
        if (waiting.removeIf(note ->
                note.target() instanceof Control control && Bodies.isPhysics(control) && bodies.join(control, note))) {
            physicsControls().forEach(Bodies::joinJoints);
        }
    }

    /** Those with a place, but for the shared ones, which follow the origin by themselves. */
    private Set<Light> ownLights() {
        Set<Light> lights = new LinkedHashSet<>();
        forEachSpatial(spatial, each -> each.getLocalLightList().forEach(lights::add));
        lights.removeIf(light -> Places.of(light) == null || parts.isShared(light));
        return lights;
    }

    private List<Control> physicsControls() {
        List<Control> controls = new ArrayList<>();
        forEachControl((control, unused) -> controls.add(control));
        controls.removeIf(control -> !Bodies.isPhysics(control));
        return controls;
    }

    private void tell(Callbacks callbacks, String step, Consumer<StreamedControl> call) {
        List<Control> controls = new ArrayList<>();
        forEachControl((control, unused) -> controls.add(control));
        for (Control control : controls) {
            if (control instanceof StreamedControl listener) {
                callbacks.runWithoutChanges(
                        () -> control.getClass().getName() + "." + step, () -> call.accept(listener));
            }
        }
    }

    private void guarded(Callbacks callbacks, Runnable work) {
        callbacks.runWithoutChanges(() -> "the spatial " + Values.describe(spatial.getName()), work);
    }

    /** jME leaves a null for a control that it could not read. */
    private void forEachControl(BiConsumer<Control, Spatial> action) {
        forEachSpatial(spatial, each -> {
            for (int i = 0; i < each.getNumControls(); i++) {
                if (each.getControl(i) != null) {
                    action.accept(each.getControl(i), each);
                }
            }
        });
    }

    private void forEachSpatial(Spatial top, Consumer<Spatial> action) {
        action.accept(top);
        for (int i = 0; top instanceof Node node && i < node.getQuantity(); i++) {
            if (!isForeign.test(node.getChild(i))) {
                forEachSpatial(node.getChild(i), action);
            }
        }
    }
}
