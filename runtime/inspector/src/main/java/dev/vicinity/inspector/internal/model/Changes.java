package dev.vicinity.inspector.internal.model;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Streaming;
import dev.vicinity.TuningFile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.TuningOrigins;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The numbers that the designer has changed. Each is in force at once, and each change is a step that can be undone. */
public final class Changes {
    private static final int MOST_LISTED = 5;

    public final UndoSteps steps = new UndoSteps();
    private Streaming streaming;

    /** The knobs that have been changed: as they are now, and as they were at first or at the last save. */
    private final Map<Knob, Setting> current = new LinkedHashMap<>();

    private final Map<Knob, Setting> saved = new HashMap<>();
    private volatile Tuning unsaved = Tuning.EMPTY;

    Changes(Streaming streaming) {
        this.streaming = streaming;
    }

    /** Where each number came from, at one moment. */
    public final class Reading {
        private final Tuning named = streaming.tuning();
        private final TuningOrigins origins = streaming.tuningOrigins();

        public Provenance provenance(Knob knob) {
            return setting(knob).from();
        }

        /** What handing it back would give. Null if it would be inherited. */
        public @Nullable Double scripts(Knob knob) {
            return origins.own().get(knob);
        }

        private Setting setting(Knob knob) {
            Setting set = current.get(knob);
            if (set != null && set.from().isTuned() && Provenance.gives(set.value(), named.get(knob))) {
                return isUnsaved(knob) ? new Setting(Provenance.RUN, set.value()) : requireNonNull(saved.get(knob));
            }
            return new Setting(Provenance.of(knob, named, origins), named.get(knob));
        }
    }

    /** One drag of a slider, which is one step. Numbers that it pushed along go back when it goes back, so overshooting leaves no trace. */
    public final class Drag {
        private final Knob knob;
        private UndoSteps.@Nullable Step step;

        private Drag(Knob knob) {
            this.knob = knob;
        }

        /** A value that is refused leaves the last one in force. */
        public void moveTo(double value) {
            UndoSteps.Step last = step;
            if (last != null) {
                last.undo().make();
            }
            Map<Knob, Setting> before;
            try {
                before = apply(Tuning.EMPTY.with(knob, value));
            } catch (IllegalArgumentException e) {
                if (last != null) {
                    last.redo().make();
                }
                throw e;
            }
            if (last != null) {
                steps.withdraw(last);
            }
            step = noteStep(before);
        }
    }

    /** The numbers that a save would write. Any thread may ask. */
    public Tuning unsaved() {
        return unsaved;
    }

    public boolean isUnsaved(Knob knob) {
        Setting set = current.get(knob);
        return set != null && !set.savesAs(requireNonNull(saved.get(knob)));
    }

    /** How many numbers a save would write or take out. */
    public int count() {
        return pending().size();
    }

    public boolean anyUnsavedIn(Scope scope) {
        return pending().keySet().stream().anyMatch(knob -> knob.scope() == scope);
    }

    public Reading read() {
        return new Reading();
    }

    public Drag drag(Knob knob) {
        return new Drag(knob);
    }

    public void set(Knob knob, double value) {
        noteStep(apply(Tuning.EMPTY.with(knob, value)));
    }

    /** Leaves a number unnamed, whatever the script names. */
    public void inherit(Knob knob) {
        noteStep(apply(Tuning.EMPTY.inheriting(knob)));
    }

    /** Puts the script's number in force again, and returns what that changed, in words. */
    String handBack(Knob knob) {
        Map<Knob, Setting> before = untune(Set.of(knob));
        Reading now = read();
        Set<Knob> reaching = Pins.reachingAfter(before.keySet(), now.named, now.origins.own());
        reaching.removeIf(other -> !now.provenance(other).isTuned());
        untune(reaching).forEach(before::putIfAbsent);
        noteStep(before);
        return describe(settingsOf(before.keySet()));
    }

    /** Returns what it changed, in words. */
    String revert() {
        Map<Knob, Setting> before = pending();
        Map<Knob, Setting> back = new LinkedHashMap<>(before);
        back.replaceAll((knob, unused) -> requireNonNull(saved.get(knob)));
        String outcome = restore(back);
        noteStep(before);
        return outcome;
    }

    /** The changes that are not saved. */
    Map<Knob, Setting> pending() {
        return settingsOf(current.keySet().stream().filter(this::isUnsaved).toList());
    }

    /** The numbers of a layer that the other world lacks stay unsaved, and do nothing. */
    void carryOverTo(Streaming other) {
        Map<Knob, Setting> carried = pending();
        streaming = other;
        steps.worldChanged();
        current.clear();
        saved.clear();
        Reading found = read();
        Tuning filed = found.origins.fromFiles();
        carried.forEach((knob, set) ->
                note(knob, filed.has(knob) ? new Setting(Provenance.FILE, filed.get(knob)) : found.setting(knob), set));
        untune(handedBack(carried));
        apply(tuned(carried));
    }

    /** Keeps all else that the file holds. A file that cannot be read is refused. */
    void saveInto(Path file) throws IOException {
        Tuning held = Files.exists(file) ? TuningFile.read(file) : Tuning.EMPTY;
        for (Knob knob : handedBack(pending())) {
            held = held.without(knob);
        }
        write(file, held.overlaidWith(unsaved));
    }

    void overwrite(Path file) throws IOException {
        write(file, unsaved);
    }

    /** A line for each setting, or for the first few. */
    static String describe(Map<Knob, Setting> settings) {
        int listed = settings.size() <= MOST_LISTED ? MOST_LISTED : MOST_LISTED - 1;
        String lines = settings.entrySet().stream()
                .limit(listed)
                .map(each -> each.getValue().describe(each.getKey()))
                .collect(Collectors.joining("\n"));
        return settings.size() <= listed ? lines : lines + "\nand " + (settings.size() - listed) + " more";
    }

    private void write(Path file, Tuning tuning) throws IOException {
        TuningFile.write(file, tuning);
        pending()
                .forEach((knob, set) ->
                        saved.put(knob, set.from().isTuned() ? new Setting(Provenance.FILE, set.value()) : set));
        unsaved = Tuning.EMPTY;
    }

    /** Takes what some knobs were before they became what they are now. Returns null if that changed nothing. */
    private UndoSteps.@Nullable Step noteStep(Map<Knob, Setting> before) {
        Map<Knob, Setting> after = settingsOf(before.keySet());
        if (before.entrySet().stream()
                .allMatch(each -> each.getValue().savesAs(requireNonNull(after.get(each.getKey()))))) {
            return null;
        }
        UndoSteps.Step step = new UndoSteps.Step(() -> restore(before), () -> restore(after), true);
        steps.add(step);
        return step;
    }

    /** A radius that goes back to where it was, beyond a pin, must not carry the pin along. Returns the settings in words. */
    private String restore(Map<Knob, Setting> settings) {
        Reading found = read();
        Map<Knob, Setting> before = new HashMap<>();
        settings.keySet().forEach(knob -> before.put(knob, found.setting(knob)));
        untune(handedBack(settings));
        Tuning ofOthers = tuned(settings);
        Tuning ofWorld = Tuning.EMPTY;
        for (Knob knob : ofOthers.knobs()) {
            if (knob.scope() == Scope.WORLD) {
                ofWorld = requireNonNull(settings.get(knob)).addTo(ofWorld, knob);
                ofOthers = ofOthers.without(knob);
            }
        }
        apply(ofWorld);
        Tuning named = streaming.tuning();
        for (Knob pin : Pins.KNOBS) {
            ofOthers = new Setting(Provenance.RUN, named.get(pin)).addTo(ofOthers, pin);
        }
        streaming.applyTuning(ofOthers);
        settings.forEach((knob, set) -> note(knob, requireNonNull(before.get(knob)), set));
        return describe(settings);
    }

    /** Returns what the knobs that it set, or carried along, were before. */
    private Map<Knob, Setting> apply(Tuning tuning) {
        Reading found = read();
        Tuning applied = streaming.applyTuning(tuning);
        return noteAll(applied.knobs(), found, knob -> new Setting(Provenance.RUN, applied.get(knob)));
    }

    private Map<Knob, Setting> untune(Set<Knob> knobs) {
        Reading found = read();
        return noteAll(streaming.untune(knobs), found, knob -> Setting.HANDED_BACK);
    }

    private Map<Knob, Setting> noteAll(Set<Knob> knobs, Reading found, Function<Knob, Setting> now) {
        Map<Knob, Setting> before = new LinkedHashMap<>();
        knobs.forEach(knob -> before.put(knob, found.setting(knob)));
        before.forEach((knob, was) -> note(knob, was, now.apply(knob)));
        return before;
    }

    private void note(Knob knob, Setting before, Setting now) {
        saved.putIfAbsent(knob, before);
        current.put(knob, now);
        Tuning all = Tuning.EMPTY;
        for (Map.Entry<Knob, Setting> each : pending().entrySet()) {
            all = each.getValue().from().isTuned() ? each.getValue().addTo(all, each.getKey()) : all;
        }
        unsaved = all;
    }

    private Map<Knob, Setting> settingsOf(Collection<Knob> knobs) {
        Map<Knob, Setting> settings = new LinkedHashMap<>();
        knobs.forEach(knob -> settings.put(knob, requireNonNull(current.get(knob))));
        return settings;
    }

    /** Leaves out those of layers that the world lacks. */
    private Tuning tuned(Map<Knob, Setting> settings) {
        List<String> layers = streaming.layers().stream().map(LayerInfo::name).toList();
        Tuning tuning = Tuning.EMPTY;
        for (Map.Entry<Knob, Setting> each : settings.entrySet()) {
            Knob knob = each.getKey();
            if (each.getValue().from().isTuned() && (knob.scope() != Scope.LAYER || layers.contains(knob.name()))) {
                tuning = each.getValue().addTo(tuning, knob);
            }
        }
        return tuning;
    }

    private static Set<Knob> handedBack(Map<Knob, Setting> settings) {
        return settings.entrySet().stream()
                .filter(each -> !each.getValue().from().isTuned())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
