package dev.vicinity.player.command;

import java.io.PrintStream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jline.nativ.CLibrary;
import org.jspecify.annotations.Nullable;

/** How far a search has come, on standard error: a bar in a terminal, and elsewhere a line for each replay. */
final class Progress implements AutoCloseable {
    private static final int STANDARD_ERROR = 2;
    private static final int COLUMNS = 78;
    private static final int REDRAW_MILLISECONDS = 200;

    private final PrintStream errors;
    private final @Nullable ProgressBar bar;
    private String stage = "";
    private int done;
    private int expected;

    Progress(PrintStream errors, boolean inTerminal) {
        this.errors = errors;
        bar = !inTerminal
                ? null
                : new ProgressBarBuilder()
                        .setTaskName("Tuning")
                        .setInitialMax(1)
                        .setStyle(ProgressBarStyle.ASCII)
                        .hideEta()
                        .continuousUpdate()
                        .setUpdateIntervalMillis(REDRAW_MILLISECONDS)
                        .setConsumer(new ConsoleProgressBarConsumer(errors, COLUMNS))
                        .build();
    }

    void turnTo(String stage, int replaysLeft) {
        this.stage = stage;
        expected = done + replaysLeft;
        if (bar != null) {
            bar.maxHint(expected).setExtraMessage(stage);
        }
    }

    void replayed() {
        expected = Math.max(expected, ++done);
        if (bar == null) {
            errors.println("replay " + done + " of about " + expected + ": " + stage);
        } else {
            bar.maxHint(expected).stepTo(done);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    /** Whether standard error is a terminal. Java itself tells only of standard input and output. */
    static boolean isTerminal() {
        try {
            return CLibrary.isatty(STANDARD_ERROR) == 1;
        } catch (RuntimeException | LinkageError noNativeLibrary) {
            return false;
        }
    }
}
