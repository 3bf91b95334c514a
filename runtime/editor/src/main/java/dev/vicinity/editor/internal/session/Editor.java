package dev.vicinity.editor.internal.session;

import com.jme3.asset.AssetManager;
import dev.vicinity.Streaming;
import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Draft;
import dev.vicinity.editor.internal.command.Reconciling;
import dev.vicinity.editor.internal.document.Regrid;
import dev.vicinity.editor.internal.document.Reversal;
import dev.vicinity.editor.internal.document.Swap;
import dev.vicinity.info.Config;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The editor without its window. A call that fails says why in its {@link #messages}, changes nothing and returns false. */
public final class Editor implements AutoCloseable {
    public static final String GO_ON = "Replace it";
    public static final String SKIP = "Skip this step";

    /** No game runs, so streaming may have more of each frame. */
    private static final long LEAST_BUDGET = 2048;

    private static final double LEAST_BUDGET_MS = 4;

    private static final int MOST_NOTICES_OF_A_FRAME = 2000;

    /** The index first looks over the folder when the view has been read, or after so many frames. */
    private static final int MOST_FRAMES_BEFORE_THE_INDEX = 120;

    public final OpenMap map;
    public final Messages messages = new Messages();
    public final Selection selection;
    public final Viewer viewer;
    public final Saving saving;
    public final Inquiries inquiries;
    public final Playtest playtest;

    private final History history = new History();
    private final Resizing resizing;
    private final Deque<Question> questions = new ArrayDeque<>();
    private List<String> faultsOfTheIndex = List.of();
    private long indexRevision = -1;
    private long frames;

    Editor(OpenMap map, AssetManager assets, Transform start) {
        this.map = map;
        selection = new Selection(map);
        viewer = new Viewer(map, start);
        inquiries = new Inquiries(map, assets, messages);
        resizing = new Resizing(map);
        saving = new Saving(map, messages, questions::add, this::apply);
        playtest = new Playtest(map, messages);
        // No time passes here, so a cell that cools down would never go.
        Streaming streaming = map.world.streaming();
        Config level = streaming.config();
        streaming.configure(new Settings()
                .cooldown(0)
                .loading(true)
                .unloading(true)
                .budget(Math.max(level.budget(), LEAST_BUDGET))
                .budgetMs(level.budgetMs() == 0 ? 0 : Math.max(level.budgetMs(), LEAST_BUDGET_MS)));
        streaming.layers().stream()
                .filter(layer -> layer.cooldown() != null)
                .forEach(layer -> streaming.setLayer(layer.name(), new LayerSettings().cooldown(0.0)));
    }

    /** Streams the world, and takes in what has changed on the disk. */
    public void frame(double seconds) {
        frames++;
        if (map.isBusy) {
            attempt("The cells keep their size", () -> resizing.finishIfDone(false));
        } else {
            attempt("The folder could not be read again", this::followTheDisk);
        }
        playtest.follow();
        viewer.follow(seconds);
        map.authoring().frame(seconds);
    }

    /** Waits until the folder has been seen as it is, no work is under way, and all that is in range stands. */
    public void settle() {
        attempt("The cells keep their size", () -> resizing.finishIfDone(true));
        map.index.catchUp();
        frame(0);
        map.world.streaming().flush();
    }

    public boolean run(Command command) {
        return run(command, null);
    }

    /** The commands of one {@code stroke} that follow each other are undone together. */
    public boolean run(Command command, @Nullable Object stroke) {
        return attempt("Not done", () -> {
            requireIdle();
            apply(command, stroke);
        });
    }

    public boolean canUndo() {
        return !history.done.isEmpty();
    }

    public boolean canRedo() {
        return !history.undone.isEmpty();
    }

    public boolean undo() {
        return reverse(history.done, history.undone, "undo", "Undone: ", false);
    }

    public boolean redo() {
        return reverse(history.undone, history.done, "redo", "Redone: ", false);
    }

    /** Saves, and has another thread cut the folder into cells of another size. */
    public boolean setCellSize(double metres) {
        double from = map.document.layers().world().cellSize();
        String description = "Gave the cells a size of " + Values.describe(metres) + " m";
        if (metres == from) {
            messages.say("That changes nothing");
            return true;
        }
        return resize(metres, null, files -> {
            history.add(new History.Resize(description, from, files));
            messages.say(description);
        });
    }

    /** What another thread is doing, while nothing else can be done; or null. */
    public @Nullable String busyWith() {
        return map.isBusy ? resizing.describe() : null;
    }

    /** The one that waits for an answer, or null. */
    public @Nullable Question question() {
        return questions.peek();
    }

    public void ask(Question question) {
        questions.add(question);
    }

    /** Null leaves it unanswered, if it may be left. */
    public void answer(@Nullable String label) {
        Question question = questions.element();
        if (label != null || question.mayBeLeft()) {
            questions.remove();
            question.answers().stream()
                    .filter(answer -> answer.label().equals(label))
                    .forEach(answer -> attempt("Not done", answer.action()::run));
        }
    }

    /** What is wrong with the folder's files. Each names its file. */
    public List<String> faults() {
        return Stream.of(map.document.faults().values(), map.stage.faults().values(), faultsOfTheIndex)
                .flatMap(Collection::stream)
                .distinct()
                .toList();
    }

    /** Work that may fail for what the user gave it, or for the disk. */
    public interface Work {
        void run() throws IOException;
    }

    /** Says why it failed after a heading. */
    public boolean attempt(String heading, Work work) {
        try {
            work.run();
            return true;
        } catch (InputException | IOException | UncheckedIOException e) {
            messages.warn(heading + ": " + e.getMessage());
            return false;
        }
    }

    /** It asks nothing. Close the {@link MapLoader} afterwards. */
    @Override
    public void close() {
        attempt("The cells keep their size", () -> resizing.finishIfDone(true));
        attempt("The camera’s place was not kept", viewer::remember);
        attempt("The files of other cell sizes were left", map.regrid::forgetEarlier);
        playtest.close();
        inquiries.close();
        resizing.close();
    }

    /** Unless it {@code insists}, it asks before it replaces what has come from the disk. */
    private boolean reverse(
            Deque<History.Step> from, Deque<History.Step> to, String verb, String heading, boolean insists) {
        History.Step step = from.peek();
        if (step == null) {
            messages.say("There is nothing to " + verb);
            return false;
        }
        Consumer<History.Step> finish = reversed -> {
            from.pop();
            to.push(reversed);
            messages.say(heading + step.description());
        };
        if (step instanceof History.Resize resize) {
            double size = map.document.layers().world().cellSize();
            return resize(
                    resize.from(),
                    resize.files(),
                    files -> finish.accept(new History.Resize(resize.description(), size, files)));
        }
        return attempt("Could not " + verb, () -> {
            requireIdle();
            History.Edit edit = (History.Edit) step;
            Reversal reversal = new Reversal(map.document, edit.swaps());
            if (edit.stroke() instanceof Saving.Taking taking) {
                taking.gains.forEach(reversal.dropped::putIfAbsent);
            }
            if (!insists && !reversal.overtaken.isEmpty()) {
                ask(new Question(
                        "To " + verb + " this would replace what has changed on disk since",
                        Question.listed(reversal.overtaken),
                        List.of(
                                new Question.Answer(GO_ON, () -> reverse(from, to, verb, heading, true)),
                                new Question.Answer(SKIP, () -> {
                                    from.remove(step);
                                    messages.say("Skipped: " + step.description());
                                }),
                                new Question.Answer("Cancel", () -> {})),
                        true));
                throw new InputException("that needs your answer");
            }
            map.document.apply(reversal.swaps);
            selection.set(edit.before());
            List<Swap> swaps = reversal.swaps;
            try {
                swaps = History.joined(
                        swaps, saving.applyAside(new Reconciling.Untangle(reversal.doubled, reversal.dropped)));
            } finally {
                finish.accept(new History.Edit(edit.description(), swaps, edit.after(), edit.before(), null));
            }
        });
    }

    private boolean resize(double metres, Regrid.@Nullable Earlier back, Consumer<Regrid.Earlier> then) {
        return attempt("The cells keep their size", () -> {
                    requireIdle();
                    map.document.layers().world().cells().withSize(metres);
                })
                && saving.save()
                && attempt("The cells keep their size", () -> resizing.start(metres, back, then));
    }

    private void requireIdle() {
        if (map.isBusy) {
            throw new InputException("the cells are being resized");
        }
        if (saving.offersWork()) {
            throw new InputException("the unsaved work of the last time must first be restored or discarded");
        }
        if (saving.isHalfDone()) {
            throw new InputException("the last save was cut short, and must first be finished: save again");
        }
    }

    private void apply(Command command, @Nullable Object stroke) {
        Draft draft = new Draft(map.document, map);
        String description = command.applyTo(draft);
        List<Swap> swaps = draft.swaps();
        if (swaps.isEmpty()) {
            if (stroke == null) {
                messages.say("That changes nothing");
            }
            return;
        }
        Selection.State before = selection.state();
        map.document.apply(swaps);
        if (draft.selectedStamp() != null) {
            selection.setStamp(draft.selectedStamp());
        } else if (draft.selected() != null) {
            selection.set(draft.selected());
        }
        history.add(new History.Edit(description, swaps, before, selection.state(), stroke));
        messages.say(description);
    }

    private void followTheDisk() throws IOException {
        if (frames > MOST_FRAMES_BEFORE_THE_INDEX || (frames > 1 && !map.stage.hasWork())) {
            map.index.start();
        }
        map.index.takeNoticed(MOST_NOTICES_OF_A_FRAME, map.document::noticed);
        boolean isAllInDoubt = map.index.takeDoubt();
        if (isAllInDoubt) {
            map.document.reload();

            messages.say("Read the map again, since its settings or a prefab have changed on disk");
        }
        List<String> changed = map.document.takeNews();
        if (!changed.isEmpty()) {
            messages.say("Read " + (changed.size() == 1 ? changed.get(0) : changed.size() + " files")
                    + " again, after a change on disk");
        }
        if ((isAllInDoubt || !changed.isEmpty()) && questions.isEmpty()) {
            saving.askAboutClashes();
        }
        if (indexRevision != map.index.revision()) {
            indexRevision = map.index.revision();
            faultsOfTheIndex = map.index.faults();
            map.stage.lookAgain();
        }
    }
}
