package dev.vicinity.player.window;

import static java.util.Objects.requireNonNull;

import com.jme3.audio.Listener;
import dev.vicinity.ground.Ground;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Session;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a level in a window until it is closed. */
public final class Window extends BareWindow {
    /** After a stall, as when the window is dragged, the world does not leap ahead. */
    private static final float LONGEST_FRAME_SECONDS = 0.25f;

    /** A world that never settles is photographed after this many frames. */
    private static final int MOST_FRAMES_BEFORE_A_SCREENSHOT = 600;

    /** {@code panel} is whether the tuning panel starts out open. A packed {@code game} gives its name, and has no panel. */
    public record Options(
            @Nullable Long frames,
            @Nullable Path screenshot,
            boolean panel,
            @Nullable String game) {}

    private final Session session;
    private final Options options;
    private volatile @Nullable LevelDisplay display;
    private long frame;

    private Window(Session session, Options options) {
        super(session.play().assets);
        this.session = session;
        this.options = options;
    }

    /** Returns false, having said why, if no window can be opened. */
    public static boolean show(Session session, Options options, Console console) throws InterruptedException {
        if (!hasDisplay()) {
            console.say("vicinity: there is no display, so this run is headless");
            return false;
        }
        Window window = new Window(session, options);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> window.sayUnsaved(console), "vicinity-unsaved"));
        String whyNot = window.showUntilClosed(Objects.requireNonNullElse(options.game(), "Vicinity"));
        if (whyNot != null && options.game() != null) {
            throw new IllegalStateException(whyNot);
        }
        if (whyNot != null) {
            console.say("vicinity: " + whyNot + ", so this run is headless");
        }
        return whyNot == null;
    }

    @Override
    public void initialize() {
        super.initialize();
        listener = new Listener();
        audioRenderer = Speakers.open(listener);
        display = new LevelDisplay(this, session, options);
    }

    @Override
    void runFrame(float lastFrameSeconds) {
        LevelDisplay shown = requireNonNull(display);
        float seconds = Math.min(lastFrameSeconds, LONGEST_FRAME_SECONDS);
        shown.runFrame(seconds);
        listener.setLocation(cam.getLocation());
        listener.setRotation(cam.getRotation());
        draw(seconds);
        frame++;
        Playthrough play = session.play();
        Long frames = options.frames();
        Path screenshot = options.screenshot();
        boolean settled = play.world.streaming().stats().pending()
                                + Ground.of(play.world).terrain().stats().pending()
                        == 0
                || frame >= MOST_FRAMES_BEFORE_A_SCREENSHOT;
        if (shown.mayClose() || (frames == null ? screenshot != null && settled : frame >= frames)) {
            if (screenshot != null) {
                Screenshot.write(renderer, cam.getWidth(), cam.getHeight(), screenshot);
            }
            end();
        }
    }

    /** The run ends after one more frame, so that a screenshot that was asked for is taken. */
    @Override
    void askToClose() {
        if (display != null) {
            display.askToClose();
        }
    }

    /** For the ends that cannot ask, such as Ctrl-C and a crash. */
    private void sayUnsaved(Console console) {
        Tuning unsaved = display == null ? Tuning.EMPTY : display.unsaved();
        if (!unsaved.isEmpty()) {
            console.say("info: these changes in the panel were not saved:\n"
                    + TuningJson.text(unsaved).strip());
        }
    }
}
