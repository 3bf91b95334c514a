package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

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
import dev.vicinity.internal.lighting.LightPlaces;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.presenter.StreamedControl;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private final Sounds sounds = new Sounds();
    private OwnTree tree;
    private List<Parts.Part> named = List.of();
    private boolean standing;
    private boolean isActive = true;

    /** Where the origin was when the spatial was stored. Null once it has returned, or if it never left. */
    private @Nullable Vector3dc originBefore;

    /** A digest of what the spatial gave when it last agreed with its stored form. */
    private String unchanged = "";

    /** The name under which it has {@link StoredProgress}, if it has any. */
    private @Nullable String progressName;

    public Kept(Spatial spatial, Parts parts, Bodies bodies) {
        this.spatial = spatial;
        this.parts = parts;
        this.bodies = bodies;
        this.tree = new OwnTree(spatial, any -> false, null);
    }

    /** On any thread. For an entity's own node, {@code model} is hung from it and edited. */
    public static Kept read(Blob data, Vector3dc origin, Parts parts, Bodies bodies, @Nullable ModelEdits model) {
        Envelope envelope = parts.read(data, model);
        if (!(envelope.content() instanceof Spatial spatial)) {
            throw new InputException("jME cannot read it back");
        }
        // jME reads local transforms, and leaves the world's as if they were up to date.
        spatial.forceRefresh(true, true, false);
        Kept kept = new Kept(spatial, parts, bodies);
        kept.originBefore = origin;
        List<ModelEdit> edits = new ArrayList<>();
        for (Note note : envelope.notes()) {
            if (note.target() instanceof ModelEdit edit) {
                edits.add(edit);
            } else if (note.target() instanceof AudioNode sound) {
                kept.sounds.expect(sound, note);
            } else if (Wheels.isAWheel(note)) {
                Wheels.add(note);
            } else {
                kept.waiting.add(note);
            }
        }
        if (model != null && spatial instanceof Node node) {
            kept.setModel(model);
            model.apply(node, edits, true);
            node.forceRefresh(true, true, false);
        }
        kept.tree.forEachControl((control, unused) -> {
            if (Bodies.isPhysics(control) && kept.waitingFor(control).isEmpty()) {
                kept.waiting.add(Bodies.firstNote(control));
            }
        });
        return kept;
    }

    /** Leaves out the spatials under this one that are not its own, with all under them. */
    public void exclude(Predicate<Spatial> foreign) {
        tree = new OwnTree(spatial, foreign, tree.model());
    }

    /** For an entity's own node: the model under it, of which only the game's edits are stored. */
    public void setModel(@Nullable ModelEdits model) {
        tree = new OwnTree(spatial, tree.isForeign(), model);
    }

    /** Takes a spatial that has just been read as unchanged, on any thread. Returns the classes that it holds. */
    public Set<String> markUnchanged() {
        Writing writing = new Writing(parts, spatial, null, tree.isForeign()).with(tree.model());
        unchanged = SharedBytes.nameOf(writing.run(notes()), 0);
        named = writing.partsNamed();
        return writing.classes;
    }

    /** For a spatial of a scene file, whose bodies are in no space yet, but should be. */
    public void assumeFirstSpace() {
        tree.physicsControls().forEach(control -> waiting.add(Bodies.firstNote(control)));
    }

    public Written write() {
        Bodies.checkJoints(tree.physicsControls());
        tree.all(ParticleEmitter.class).forEach(Emitters::forgetCamera);
        Writing writing = new Writing(parts, spatial, token, tree.isForeign()).with(tree.model());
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

    /** Notes how far its loops and particles have got, once it has been stored. */
    public void noteProgress(StoredProgress progress, Supplier<String> name, Callbacks callbacks) {
        if (progressName != null) {
            progress.forget(progressName);
        }
        guarded(callbacks, () -> {
            float[] loops = sounds.progressOf(tree.all(AudioNode.class));
            float[] particles = Emitters.progressOf(tree.all(ParticleEmitter.class));
            if (loops.length + particles.length > 0) {
                progressName = name.get();
                progress.loops.put(progressName, loops);
                progress.particles.put(progressName, particles);
            }
        });
    }

    /** Once the spatial is in its place for the first time. {@code name} gives the name of its progress. */
    public void arrive(Vector3dc origin, StoredProgress progress, Supplier<String> name, Callbacks callbacks) {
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
                LightPlaces.move(light, shift.negate());
            } else {
                lightNotes.put(light, notes.get(0));
                LightPlaces.put(light, notes.get(0).vector(0).addLocal(spatial.getWorldTranslation()));
            }
        }
        guarded(callbacks, this::placeBodies);
        guarded(callbacks, () -> takeProgress(progress, name));
        resume(callbacks);
        if (shift.lengthSquared() > 0) {
            tell(callbacks, "originMoved", control -> control.originMoved(shift.clone()));
        }
        tell(callbacks, "returned", StreamedControl::returned);
        for (Note note : List.copyOf(waiting)) {
            if (note.target() instanceof Control control && !Bodies.isPhysics(control)) {
                waiting.remove(note);
                guarded(callbacks, () -> Animations.resume(control, note));
            }
        }
    }

    /** Goes on with what {@link #arrive} could not finish. Returns whether it still {@link #waits}. */
    public boolean resume(Callbacks callbacks) {
        if (isActive) {
            guarded(callbacks, this::joinSpaces);
            sounds.resume(tree.all(AudioNode.class), work -> guarded(callbacks, work));
        }
        return waits();
    }

    /** Whether a body waits for its space, or a stream is still being read up to its place. */
    public boolean waits() {
        return isActive
                && (sounds.isAnyDue()
                        || waiting.stream()
                                .anyMatch(
                                        note -> note.target() instanceof Control control && Bodies.isPhysics(control)));
    }

    /** While its entity is only loaded, its bodies are in no space and its sounds are stopped. */
    public void setActive(boolean active, Callbacks callbacks) {
        boolean wasActive = isActive;
        isActive = active;
        if (!standing || active == wasActive) {
            return;
        }
        if (active) {
            resume(callbacks);
            return;
        }
        for (Control control : tree.physicsControls()) {
            guarded(callbacks, () -> {
                if (waitingFor(control).isEmpty()) {
                    waiting.add(bodies.note(control));
                }
                Bodies.leave(control);
            });
        }
        tree.all(AudioNode.class).forEach(sound -> guarded(callbacks, () -> sounds.suspend(sound)));
    }

    /** Whether jME has left out a control whose {@code read} threw. Storing the spatial again would lose it for good. */
    public boolean lostAControl() {
        return tree.lacksAControl();
    }

    public boolean isStanding() {
        return standing;
    }

    public boolean hasBodies() {
        return tree.hasABodyAtTheTop();
    }

    /** Before the spatial's place is taken for the entity's, and it is written. */
    public void prepareToStore(Callbacks callbacks) {
        tell(callbacks, "storing", StreamedControl::storing);
        guarded(callbacks, () -> tree.physicsControls().forEach(Bodies::catchUp));
    }

    /** The spatial has been put elsewhere through its entity. */
    public void moved(Vector3f by, Callbacks callbacks) {
        ownLights().forEach(light -> LightPlaces.move(light, by));
        guarded(callbacks, this::placeBodies);
    }

    /** The spatial has been placed afresh, because the origin that it is measured from has moved. */
    public void jumped(Vector3dc from, Vector3dc to, Callbacks callbacks) {
        Vector3f back = Places.between(to, from);
        ownLights().forEach(light -> LightPlaces.move(light, back));
        guarded(callbacks, () -> {
            tree.all(ParticleEmitter.class).forEach(emitter -> Emitters.move(emitter, back));
            tree.all(AudioNode.class).forEach(Sounds::replace);
            tree.forEachControl((control, on) -> {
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
            tree.physicsControls().forEach(control -> guarded(callbacks, () -> Bodies.leave(control)));
            tree.all(AudioNode.class).forEach(sound -> guarded(callbacks, () -> Sounds.stop(sound)));
        }
        guarded(callbacks, () -> parts.endUse(named));
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        tree.edits().forEach(edit -> notes.add(new Note(edit, List.of())));
        tree.forEachSpatial(each -> {
            if (each instanceof AudioNode sound) {
                notes.addAll(sounds.notes(sound));
            } else if (each instanceof ParticleEmitter emitter) {
                notes.addAll(waitingOr(emitter, () -> Emitters.notes(emitter)));
            }
        });
        tree.forEachControl((control, unused) -> {
            if (!Bodies.isPhysics(control)) {
                notes.addAll(waitingOr(control, () -> Animations.notes(control)));
            } else {
                notes.addAll(waitingOr(control, () -> List.of(bodies.note(control))));
                notes.addAll(Wheels.notes(control));
            }
        });
        ownLights().forEach(light -> notes.addAll(waitingOr(light, () -> List.of(noteOf(light)))));
        return notes;
    }

    /** Its place from the spatial's, which no jump changes. */
    private Note noteOf(Light light) {
        Vector3f offset = requireNonNull(LightPlaces.positionOf(light)).subtract(spatial.getWorldTranslation());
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

    private void takeProgress(StoredProgress progress, Supplier<String> name) {
        List<AudioNode> nodes = tree.all(AudioNode.class);
        List<ParticleEmitter> emitters = tree.all(ParticleEmitter.class);
        if (nodes.isEmpty() && emitters.isEmpty()) {
            return;
        }
        progressName = name.get();
        sounds.takeProgress(nodes, progress.loops.get(progressName));
        for (ParticleEmitter emitter : emitters) {
            List<Note> notes = waitingFor(emitter);
            waiting.removeAll(notes);
            notes.forEach(note -> Emitters.resume(emitter, note));
        }
        Emitters.resume(emitters, progress.particles.get(progressName));
    }

    private void placeBodies() {
        tree.forEachControl((control, on) -> {
            if (Bodies.isPhysics(control)) {
                Bodies.putAt(control, on);
            }
        });
    }

    private void joinSpaces() {
        List<Control> own = tree.physicsControls();
        // The game may have taken a control off while it waited.
        if (waiting.removeIf(note -> note.target() instanceof Control control
                && Bodies.isPhysics(control)
                && (!own.contains(control) || bodies.join(control, note)))) {
            own.forEach(Bodies::joinJoints);
        }
    }

    /** Those with a place, but for the shared ones, which follow the origin by themselves. */
    private Set<Light> ownLights() {
        Set<Light> lights = tree.lights();
        lights.removeIf(light -> LightPlaces.positionOf(light) == null || parts.isShared(light));
        return lights;
    }

    private void tell(Callbacks callbacks, String step, Consumer<StreamedControl> call) {
        for (Control control : tree.controls()) {
            if (control instanceof StreamedControl listener) {
                callbacks.runWithoutChanges(
                        () -> control.getClass().getName() + "." + step, () -> call.accept(listener));
            }
        }
    }

    private void guarded(Callbacks callbacks, Runnable work) {
        callbacks.runWithoutChanges(() -> "the spatial " + Values.describe(spatial.getName()), work);
    }
}
