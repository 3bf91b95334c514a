package dev.vicinity.player;

import java.io.IOException;
import java.io.PrintStream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** How far a search has come, on standard error: a bar in a terminal, and elsewhere a line for each replay. */
final class Progress implements AutoCloseable {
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

    /** Java itself tells only of standard input and output, which must do where there is no {@code test}. */
    @SuppressWarnings("SystemConsoleNull") // Its successor needs Java 22.
    static boolean isTerminal() throws InterruptedException {
        try {
            return new ProcessBuilder("test", "-t", "2").inheritIO().start().waitFor() == 0;
        } catch (IOException e) {
            return System.console() != null;
        }
    }
}
