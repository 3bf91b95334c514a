package dev.vicinity.editor.session;

import dev.vicinity.editor.command.Command;
import dev.vicinity.editor.command.Hierarchy;
import dev.vicinity.editor.document.Clashes;
import dev.vicinity.editor.document.Group;
import dev.vicinity.editor.document.Recovery;
import dev.vicinity.editor.document.Saver;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private static final int MOST_LISTED = 8;

    private final OpenMap map;
    private final Messages messages;
    private final Consumer<Question> ask;
    private final Consumer<List<Clashes.Clash>> takeTheirs;
    private final Saver saver;
    private final Clashes clashes;
    private final Recovery recovery;
    private final Consumer<Command> run;

    Saving(
            OpenMap map,
            Messages messages,
            Consumer<Question> ask,
            Consumer<List<Clashes.Clash>> takeTheirs,
            Consumer<Command> run) {
        this.run = run;
        this.map = map;
        this.messages = messages;
        this.ask = ask;
        this.takeTheirs = takeTheirs;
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
                listed(List.copyOf(map.document.unsavedFiles())),
                List.of(
                        new Question.Answer(DO_NOT_SAVE, () -> abandon(leave)),
                        new Question.Answer(CANCEL, () -> {}),
                        new Question.Answer(SAVE, () -> save(leave))),
                true));
    }

    boolean offersWork() {
        return recovery.count() > 0;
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

    /** Returns whether there are any. */
    boolean askAboutClashes(Runnable afterwards) {
        List<Clashes.Clash> found = clashes.find();
        if (!found.isEmpty()) {
            ask.accept(new Question(
                    Messages.counted(found.size(), "change clashes", "changes clash") + " with the files on disk",
                    listed(found.stream().map(Clashes.Clash::describe).toList()),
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
            saver.readAgain();
            map.document.takeNews();
            if (askAboutClashes(() -> save(afterwards))) {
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
        List<Clashes.Clash> same =
                clashes.find().stream().filter(asked::contains).toList();
        clashes.keepMine(same);
        if (theirs) {
            takeTheirs.accept(same);
        } else {
            messages.say("Kept your changes, which replace the disk’s at the next save");
        }
        Map<Group, Set<Long>> shared = clashes.sharedIds(same);
        shared.forEach((group, ids) -> run.accept(new Hierarchy.Renumber(group, ids)));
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
                List.of(new Question.Answer(DISCARD, this::discard), new Question.Answer(RESTORE, this::restore)),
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
        return !askAboutClashes(() -> {});
    }

    private static List<String> listed(List<String> all) {
        List<String> lines = new ArrayList<>(all.subList(0, Math.min(MOST_LISTED, all.size())));
        if (all.size() > lines.size()) {
            lines.add("and " + (all.size() - lines.size()) + " more");
        }
        return lines;
    }
}
