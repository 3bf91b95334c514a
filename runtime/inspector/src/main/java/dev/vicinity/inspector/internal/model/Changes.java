package dev.vicinity.inspector.internal.model;

import dev.vicinity.Streaming;
import dev.vicinity.TuningFile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The numbers that the designer has changed and not yet saved. Each is in force at once. */
public final class Changes {
    private Streaming streaming;
    private volatile Tuning unsaved = Tuning.EMPTY;

    /** What the unsaved numbers were before. */
    private Tuning original = Tuning.EMPTY;

    Changes(Streaming streaming) {
        this.streaming = streaming;
    }

    /** One drag of a slider. Numbers that the drag pushed along go back when it goes back, so overshooting leaves no trace. */
    public final class Drag {
        private final Knob knob;
        private final Tuning namedBefore = streaming.tuning();
        private final Tuning unsavedBefore = unsaved;
        private Tuning undo = Tuning.EMPTY;

        private Drag(Knob knob) {
            this.knob = knob;
        }

        public void moveTo(double value) {
            putBack(undo);
            undo = Tuning.EMPTY;
            unsaved = unsavedBefore;
            for (Knob moved : apply(Tuning.EMPTY.with(knob, value)).knobs()) {
                undo = copy(namedBefore, moved, undo);
            }
        }
    }

    public Tuning unsaved() {
        return unsaved;
    }

    public Drag drag(Knob knob) {
        return new Drag(knob);
    }

    public void set(Knob knob, double value) {
        apply(Tuning.EMPTY.with(knob, value));
    }

    public void handBack(Knob knob) {
        apply(Tuning.EMPTY.inheriting(knob));
    }

    public void revert() {
        Tuning undo = Tuning.EMPTY;
        for (Knob knob : unsaved.knobs()) {
            undo = copy(original, knob, undo);
        }
        putBack(withoutMissingLayers(undo));
        unsaved = Tuning.EMPTY;
    }

    /** The numbers of a layer that the other world lacks stay unsaved, and do nothing. */
    void carryOverTo(Streaming other) {
        streaming = other;
        Tuning carried = unsaved;
        original = other.tuning();
        unsaved = carried.overlaidWith(other.applyTuning(withoutMissingLayers(carried)));
    }

    /** Keeps all else that the file holds. A file that cannot be read is refused. */
    void saveInto(Path file) throws IOException {
        write(file, Files.exists(file) ? TuningFile.read(file).overlaidWith(unsaved) : unsaved);
    }

    void overwrite(Path file) throws IOException {
        write(file, unsaved);
    }

    private void write(Path file, Tuning tuning) throws IOException {
        TuningFile.write(file, tuning);
        unsaved = Tuning.EMPTY;
    }

    /** A radius that goes back to where it was, beyond a pin, must not carry the pin along. */
    private void putBack(Tuning earlier) {
        Tuning ofWorld = Tuning.EMPTY;
        Tuning ofOthers = earlier;
        for (Knob knob : earlier.knobs()) {
            if (knob.scope() == Scope.WORLD) {
                ofWorld = copy(earlier, knob, ofWorld);
                ofOthers = ofOthers.without(knob);
            }
        }
        streaming.applyTuning(ofWorld);
        Tuning named = streaming.tuning();
        for (String pin : List.of("proxyRadius", "proxyUnloadRadius")) {
            ofOthers = copy(named, Knob.world(pin), ofOthers);
        }
        streaming.applyTuning(ofOthers);
    }

    private Tuning apply(Tuning tuning) {
        Tuning before = streaming.tuning();
        Tuning applied = streaming.applyTuning(tuning);
        for (Knob knob : applied.knobs()) {
            original = unsaved.has(knob) ? original : copy(before, knob, original);
        }
        unsaved = unsaved.overlaidWith(applied);
        return applied;
    }

    private Tuning withoutMissingLayers(Tuning tuning) {
        List<String> layers = streaming.layers().stream().map(LayerInfo::name).toList();
        Tuning rest = tuning;
        for (Knob knob : tuning.knobs()) {
            rest = knob.scope() == Scope.LAYER && !layers.contains(knob.name()) ? rest.without(knob) : rest;
        }
        return rest;
    }

    private static Tuning copy(Tuning from, Knob knob, Tuning into) {
        Double value = from.get(knob);
        return value == null ? into.inheriting(knob) : into.with(knob, value);
    }
}
