package dev.vicinity.editor.internal.session;

import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Draft;
import dev.vicinity.editor.internal.command.Reconciling;
import dev.vicinity.editor.internal.document.Clashes;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Recovery;
import dev.vicinity.editor.internal.document.Saver;
import dev.vicinity.editor.internal.document.Swap;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Saving, and the questions that keep work from being lost: at the start, at a clash, and at the end. */
public final class Saving {
    public static final String KEEP_MINE = "Keep mine";
    public static final String TAKE_THEIRS = "Take the disk’s";
    public static final String RESTORE = "Restore";
    public static final String DISCARD = "Discard";
    public static final String SAVE = "Save";
    public static final String DO_NOT_SAVE = "Don’t save";
    private static final String CANCEL = "Cancel";

    /** The stroke of the step that takes the disk's side. Its undo must keep what that side had gained. */
    static final class Taking {
        final Map<Group, Set<Long>> gains;

        Taking(Map<Group, Set<Long>> gains) {
            this.gains = gains;
        }
    }

    private final OpenMap map;
    private final Messages messages;
    private final Consumer<Question> ask;

    private final Saver saver;
    private final Clashes clashes;
    private final Recovery recovery;

    /** Applies a command as part of a stroke, whatever is still to be finished. */
    private final BiConsumer<Command, Object> run;

    Saving(OpenMap map, Messages messages, Consumer<Question> ask, BiConsumer<Command, Object> run) {
        this.run = run;
        this.map = map;
        this.messages = messages;
        this.ask = ask;

        saver = new Saver(map.document);
        clashes = new Clashes(map.document);
        recovery = new Recovery(map.document);
    }

    /** Returns whether all is saved now. At a clash it asks, and saves after the answer. */
    public boolean save() {
        return save(() -> {});
    }

    /** Runs {@code leave} at once, or after the user has said what is to become of unsaved work. */
    public void beforeLeaving(Runnable leave) {
        int unsaved = map.document.unsavedCount();
        if (unsaved == 0) {
            leave.run();
            return;
        }
        ask.accept(new Question(
                "Save " + Messages.counted(unsaved, "change", "changes") + " before closing?",
                Question.listed(List.copyOf(map.document.unsavedFiles())),
                List.of(
                        new Question.Answer(DO_NOT_SAVE, () -> abandon(leave)),
                        new Question.Answer(CANCEL, () -> {}),
                        new Question.Answer(SAVE, () -> save(leave))),
                true));
    }

    boolean offersWork() {
        return recovery.count() > 0;
    }

    boolean isHalfDone() {
        return saver.isHalfDone();
    }

    /** Applies a command without making a step of it, and returns its swaps. */
    List<Swap> applyAside(Command command) {
        Draft draft = new Draft(map.document, map);
        String description = command.applyTo(draft);
        List<Swap> swaps = draft.swaps();
        if (!swaps.isEmpty()) {
            map.document.apply(swaps);
            messages.say(description);
        }
        return swaps;
    }

    /** Finishes a save that was cut short, or else offers the work that was not saved. */
    void recover() {
        if (saver.isHalfDone()) {
            if (restore() && save()) {
                messages.say("Finished the save that was cut short");
            }
        } else if (offersWork()) {
            offerWork(List.of());
        }
    }

    void askAboutClashes() {
        askAbout(clashes.find(), () -> {});
    }

    /** Returns whether there are any. */
    private boolean askAbout(List<Clashes.Clash> found, Runnable afterwards) {
        if (!found.isEmpty()) {
            ask.accept(new Question(
                    Messages.counted(found.size(), "change clashes", "changes clash") + " with the files on disk",
                    Question.listed(found.stream().map(Clashes.Clash::describe).toList()),
                    List.of(
                            new Question.Answer("Decide later", () -> {}),
                            new Question.Answer(TAKE_THEIRS, () -> settle(found, true, afterwards)),
                            new Question.Answer(KEEP_MINE, () -> settle(found, false, afterwards))),
                    true));
        }
        return !found.isEmpty();
    }

    private boolean save(Runnable afterwards) {
        try {
            if (map.isBusy || offersWork()) {
                throw new InputException("something else must be finished first");
            }
            if (map.regrid.isHalfDone()) {
                map.regrid.recover();
                map.document.reload();
            }
            saver.readAgain();
            map.document.takeNews();
            if (askAbout(clashes.find(), () -> save(afterwards))) {
                return false;
            }
            List<String> files = saver.save();
            messages.say(
                    files.isEmpty()
                            ? "All is saved"
                            : "Saved " + (files.size() == 1 ? files.get(0) : files.size() + " files"));
        } catch (InputException | IOException | UncheckedIOException e) {
            messages.warn("Not saved, but your work is kept: " + e.getMessage());
            return false;
        }
        afterwards.run();
        return true;
    }

    /** Only those are settled that are still as they were asked about. */
    private void settle(List<Clashes.Clash> asked, boolean theirs, Runnable afterwards) {
        Set<Clashes.Clash> shown = Set.copyOf(asked);
        List<Clashes.Clash> items = clashes.find().stream()
                .filter(clash -> clash.shared().isEmpty() && shown.contains(clash))
                .toList();
        Map<Group, Set<Long>> gainsOfTheirs = clashes.gains(items, false);
        Map<Group, Set<Long>> dropped = theirs ? clashes.gains(items, true) : gainsOfTheirs;
        clashes.keepMine(items);
        // Taking the disk's is one step that can be undone, so that the unsaved side is not lost.
        Taking stroke = new Taking(gainsOfTheirs);
        if (theirs) {
            run.accept(new Reconciling.TakeTheirs(items), stroke);
        }
        messages.say(
                theirs
                        ? "Took what the disk has. Undo brings back yours"
                        : "Kept your changes, which replace the disk’s at the next save");
        Map<Group, Set<Long>> doubled = new LinkedHashMap<>();
        for (Clashes.Clash clash : clashes.find()) {
            if (!clash.shared().isEmpty() && (theirs ? clash.mine() : clash.theirs()) instanceof Group loser) {
                doubled.computeIfAbsent(loser, unused -> new HashSet<>()).addAll(clash.shared());
            }
        }
        Command untangle = new Reconciling.Untangle(doubled, dropped);
        if (theirs) {
            run.accept(untangle, stroke);
        } else {
            // It is no step, since taking it back would only double or drop those entities again.
            applyAside(untangle);
        }
        afterwards.run();
    }

    /** Half a save is not given up, since the folder would keep that half. */
    private void abandon(Runnable leave) {
        if (!saver.isHalfDone()) {
            recovery.abandonUnsaved();
        }
        leave.run();
    }

    private void offerWork(List<String> trouble) {
        List<String> lines = new ArrayList<>(trouble);
        lines.add("The editor was stopped with "
                + Messages.counted(recovery.count(), "unsaved change", "unsaved changes") + " to this map.");
        ask.accept(new Question(
                "Restore the work that was not saved?",
                lines,
                List.of(new Question.Answer(DISCARD, this::discard), new Question.Answer(RESTORE, () -> {
                    if (restore()) {
                        askAboutClashes();
                    }
                })),
                false));
    }

    private void discard() {
        recovery.discard();
        messages.say("Discarded the unsaved work");
    }

    private boolean restore() {
        try {
            int count = recovery.count();
            map.document.reload();
            recovery.restore();
            messages.say("Restored " + Messages.counted(count, "change", "changes") + ", still to be saved");
        } catch (InputException | IOException e) {
            offerWork(List.of("It cannot be restored until this is mended: " + e.getMessage()));
            return false;
        }
        return true;
    }
}
